//! Reads routers' tables out of scripts: objects with a `path`, `<Route>` elements and `route()` calls.

use super::path;
use crate::model::{Location, Route};
use crate::source::{folder_of, join, script};
use oxc_ast::ast::{
    Argument, CallExpression, Expression, IdentifierReference, ImportExpression, JSXAttributeValue,
    JSXElement, ObjectExpression, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use std::collections::{BTreeMap, BTreeSet};

const VIEWS: [&str; 7] =
    ["component", "components", "Component", "element", "lazy", "loadComponent", "getParentRoute"];
const REDIRECTS: [&str; 2] = ["redirect", "redirectTo"];
const CHILDREN: [&str; 3] = ["children", "loadChildren", "getParentRoute"];
const DEEPEST: usize = 32;

struct Entry {
    /// `None` where it is computed.
    path: Option<String>,
    has_view: bool,
    /// An index into the same list.
    parent: Option<usize>,
    /// The variable that its table is given to.
    variable: String,
    file: String,
    location: Location,
    /// Tables elsewhere that are its children.
    mounts: Vec<Mount>,
    /// In TanStack Router, a child names its parent's variable, and its path always goes on from there.
    named_parent: Option<String>,
}

#[derive(PartialEq)]
enum Mount {
    Variable(String),
    /// With no ending. Behind an alias only its last steps are known, and it then begins with a slash.
    Module(String),
}

/// `scripts` are by path.
pub fn read(scripts: &BTreeMap<String, String>) -> Vec<Route> {
    let mut entries = Vec::new();
    for (file, text) in scripts {
        script::parse(file, text, |program| {
            let has_helpers = text.contains("@react-router/dev/routes");
            let (parent, variable, key) = Default::default();
            Reader { file, text, has_helpers, entries: &mut entries, parent, variable, key }
                .visit_program(program);
        });
    }
    let parents: Vec<_> = (0..entries.len()).map(|index| parent_of(&entries, index)).collect();
    let is_adrift = |index: &usize| {
        parents[*index].is_none()
            && entries[*index].path.as_ref().is_some_and(|path| !path.starts_with('/'))
    };
    // Of several tables that nothing is seen to mount, any may be another's children.
    let adrift: BTreeSet<_> =
        (0..entries.len()).filter(is_adrift).map(|index| &entries[index].file).collect();
    let route = |(index, entry): (usize, &Entry)| {
        let (mut whole, mut top) = (String::new(), index);
        for at in std::iter::successors(Some(index), |&at| parents[at]).take(DEEPEST) {
            let own = entries[at].path.as_deref()?;
            let step = if at == index { own } else { own.trim_end_matches('*') };
            (whole, top) = (format!("{step}/{whole}"), at);
            if own.starts_with('/') && entries[at].named_parent.is_none() {
                break;
            }
        }
        let whole = path::from_table(&whole);
        let is_layout = parents.contains(&Some(index));
        let is_tentative = is_layout || (adrift.len() > 1 && is_adrift(&top));
        // What a table ends in `*` is the page for unknown addresses, or holds routes of its own.
        let location = entry.location.clone();
        match whole.strip_suffix("/*") {
            Some("") => None,
            Some(above) => Some(Route { path: above.into(), is_tentative: true, location }),
            None => Some(Route { path: whole, is_tentative, location }),
        }
    };
    entries.iter().enumerate().filter(|(_, entry)| entry.has_view).filter_map(route).collect()
}

fn parent_of(entries: &[Entry], index: usize) -> Option<usize> {
    let entry = &entries[index];
    if let Some(name) = &entry.named_parent {
        return entries.iter().position(|other| other.variable == *name);
    }
    let module = entry.file.rsplit_once('.').map_or("", |(stem, _)| stem);
    let holds = |other: &Entry, mount: &Mount| match mount {
        // Many tables are called `routes`, so another file's counts only by a name of its own.
        Mount::Variable(name) => {
            *name == entry.variable
                && other.variable != *name
                && (other.file == entry.file
                    || entries.iter().all(|own| own.variable != *name || own.file == entry.file))
        }
        Mount::Module(wanted) => {
            let names = |path: &str, wanted: &str| {
                path == wanted || (wanted.starts_with('/') && path.ends_with(wanted))
            };
            let is_beside = wanted.ends_with(".module")
                && names(folder_of(module), folder_of(wanted))
                && other.file != entry.file;
            is_beside || names(module, wanted) || names(module, &join(wanted, "index"))
        }
    };
    entry.parent.or_else(|| {
        entries.iter().position(|other| other.mounts.iter().any(|mount| holds(other, mount)))
    })
}

/// A relative import as a path in the project.
fn resolved(file: &str, import: &str) -> String {
    let mut steps: Vec<_> = folder_of(file).split('/').filter(|step| !step.is_empty()).collect();
    for step in import.split('/').filter(|step| *step != ".") {
        if step == ".." { steps.truncate(steps.len().saturating_sub(1)) } else { steps.push(step) }
    }
    steps.join("/")
}

fn written(expression: &Expression) -> Option<String> {
    match expression.get_inner_expression() {
        Expression::StringLiteral(text) => Some(text.value.to_string()),
        Expression::TemplateLiteral(template) => {
            template.single_quasi().map(|text| text.to_string())
        }
        _ => None,
    }
}

struct Reader<'a> {
    file: &'a str,
    text: &'a str,
    /// The file imports React Router's `route`, `index` and `prefix`.
    has_helpers: bool,
    entries: &'a mut Vec<Entry>,
    parent: Option<usize>,
    variable: String,
    /// The key of the parent that is being read, where it leads to other routes.
    key: Option<&'static str>,
}

impl Reader<'_> {
    /// Adds an entry, as the parent of those that `inside` finds.
    fn enter(
        &mut self,
        path: Option<String>,
        has_view: bool,
        at: Span,
        inside: impl FnOnce(&mut Self),
    ) -> &mut Entry {
        let (index, line) =
            (self.entries.len(), self.text[..at.start as usize].matches('\n').count() + 1);
        self.entries.push(Entry {
            path,
            has_view,
            parent: self.parent,
            variable: self.variable.clone(),
            file: self.file.to_owned(),
            location: Location::new(self.file, line as u32),
            mounts: Vec::new(),
            named_parent: None,
        });
        let outer = (self.parent.replace(index), self.key.take());
        inside(self);
        (self.parent, self.key) = outer;
        &mut self.entries[index]
    }

    fn navigates(&self, view: Span) -> bool {
        let source = view.source_text(self.text).trim_start_matches(['{', '(', ' ', '\n']);
        source.starts_with("<Navigate") || source.starts_with("<Redirect")
    }
}

impl<'a> Visit<'a> for Reader<'_> {
    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        let name =
            declarator.id.get_identifier_name().map(|name| name.to_string()).unwrap_or_default();
        let outer = std::mem::replace(&mut self.variable, name);
        walk::walk_variable_declarator(self, declarator);
        self.variable = outer;
    }

    fn visit_object_expression(&mut self, object: &ObjectExpression<'a>) {
        let properties = object.properties.iter().filter_map(|property| property.as_property());
        let fields: BTreeMap<_, _> =
            properties.filter_map(|own| Some((own.key.static_name()?, &own.value))).collect();
        let any = |keys: &[&str]| keys.iter().find_map(|key| fields.get(*key));
        let is_placed = any(&["path", "index"]).is_some();
        let is_route = match is_placed {
            true => any(&VIEWS).or(any(&CHILDREN)).is_some(),
            false => any(&VIEWS).and(any(&CHILDREN)).is_some(),
        };
        if !is_route {
            return walk::walk_object_expression(self, object);
        }
        let path = fields.get("path").map_or(Some(String::new()), |path| written(path));
        let has_view = is_placed
            && any(&REDIRECTS).is_none()
            && any(&VIEWS).is_some_and(|view| !self.navigates(view.span()));
        self.enter(path, has_view, object.span, |reader| {
            for (key, value) in CHILDREN.iter().filter_map(|key| Some((*key, fields.get(*key)?))) {
                reader.key = Some(key);
                reader.visit_expression(value);
            }
        });
    }

    fn visit_identifier_reference(&mut self, name: &IdentifierReference<'a>) {
        let (Some(at), Some(key)) = (self.parent, self.key) else { return };
        match key {
            "getParentRoute" => self.entries[at].named_parent = Some(name.name.to_string()),
            _ => self.entries[at].mounts.push(Mount::Variable(name.name.to_string())),
        }
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        if let (Some(at), Some("loadChildren"), Some(module)) =
            (self.parent, self.key, written(&import.source))
        {
            let module = match module.find('/').filter(|_| !module.starts_with('.')) {
                Some(behind_alias) => module[behind_alias..].to_owned(),
                None => resolved(self.file, &module),
            };
            self.entries[at].mounts.push(Mount::Module(module));
        }
    }

    fn visit_jsx_element(&mut self, element: &JSXElement<'a>) {
        let attributes =
            || element.opening_element.attributes.iter().filter_map(|item| item.as_attribute());
        let attribute = |name: &str| attributes().find(|attribute| attribute.is_identifier(name));
        let is_route =
            element.opening_element.name.span().source_text(self.text).ends_with("Route");
        if !is_route || attribute("path").or(attribute("index")).is_none() {
            return walk::walk_jsx_element(self, element);
        }
        let path = match attribute("path").and_then(|path| path.value.as_ref()) {
            Some(JSXAttributeValue::StringLiteral(text)) => Some(text.value.to_string()),
            Some(JSXAttributeValue::ExpressionContainer(inner)) => {
                inner.expression.as_expression().and_then(written)
            }
            _ => Some(String::new()),
        };
        let view = attribute("element").and_then(|view| view.value.as_ref());
        let has_view = !view.is_some_and(|view| self.navigates(view.span()));
        self.enter(path, has_view, element.span, |reader| {
            reader.visit_jsx_children(&element.children)
        });
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let text = |index: usize| {
            call.arguments.get(index).and_then(Argument::as_expression).and_then(written)
        };
        let (path, module) = match call.callee_name().filter(|_| self.has_helpers) {
            Some("route") => (text(0), text(1)),
            Some("index") => (Some(String::new()), text(0)),
            Some("prefix") => (text(0), None),
            _ => return walk::walk_call_expression(self, call),
        };
        let (file, path) = (self.file, path.map(|path| path.trim_start_matches('/').to_owned()));
        let entry = self.enter(path, module.is_some(), call.span, |reader| {
            reader.visit_arguments(&call.arguments)
        });
        if let Some(module) = module {
            entry.location = Location::new(&resolved(file, &module), 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A tentative route ends in `?`.
    fn paths(files: &[(&str, &str)]) -> String {
        let scripts =
            files.iter().map(|(file, text)| (file.to_string(), text.to_string())).collect();
        let routes = super::super::distinct(read(&scripts));
        let shown = routes
            .iter()
            .map(|route| route.path.clone() + if route.is_tentative { "?" } else { "" });
        shown.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn children_go_on_from_their_parents_in_objects_and_in_jsx() {
        let objects = "const account = [{path: 'bills', lazy: f}];
            createRouter([{path: '/', element: <A/>, children: [{index: true, element: <B/>}, {path: 'old', element: <Navigate to='/'/>},
            {path: 'me', children: [...account, {path: '/help', component: H}]}, {path: PATHS.x, element: <X/>, children: [{path: 'y', element: <Y/>}]},
            {path: '*', element: <N/>}]}]); const menu = [{path: '/nowhere', title: 'x'}]";
        assert_eq!(paths(&[("r.jsx", objects)]), "/ /help /me/bills");
        let elements = "<Routes><Route element={<L/>}><Route path='shop' element={<S/>}><Route path={':item'} element={<I/>}/></Route>
            <PrivateRoute path='/admin/*' element={<A/>}/></Route></Routes>";
        assert_eq!(paths(&[("r.tsx", elements)]), "/admin? /shop? /shop/:item");
    }

    #[test]
    fn a_table_in_another_file_is_mounted_where_it_is_loaded() {
        let top = "export const routes: Routes = [{path: '', redirectTo: 'a'}, {path: 'a', loadChildren: () => import('@app/a/a.routes')},
            {path: 'b', loadChildren: () => import('./b/b.module').then(m => m.B)}]";
        let inner = "const routes = [{path: '', component: A}, {path: 'edit', loadComponent: f}]";
        let files = [
            ("app/app.routes.ts", top),
            ("app/a/a.routes.ts", inner),
            ("app/b/b-routing.module.ts", inner),
        ];
        assert_eq!(paths(&files), "/a /a/edit /b /b/edit");
    }

    #[test]
    fn tanstack_names_its_parents_and_react_router_calls_helpers() {
        let tanstack = "const posts = createRoute({getParentRoute: () => root, path: '/posts'});
            const post = createRoute({getParentRoute: () => posts, path: '/$id', component: P})";
        assert_eq!(paths(&[("r.ts", tanstack)]), "/posts? /posts/:id");
        let helpers = "import {route} from '@react-router/dev/routes';
            export default [index('./home.tsx'), layout('l.tsx', [...prefix('shop', [route('cart', 'cart.tsx')])])]";
        assert_eq!(paths(&[("app/routes.ts", helpers)]), "/ /shop/cart");
    }

    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn tables_that_mount_each_other_come_to_an_end(links in proptest::collection::vec((0..4, 0..4), 0..6)) {
            let table = |(own, other): &(i32, i32)| format!("var t{own} = [{{path: 'p', component: C, children: t{other}}}];");
            let found = paths(&[("r.js", &links.iter().map(table).collect::<String>())]);
            proptest::prop_assert_eq!(found.is_empty(), links.is_empty());
        }
    }
}
