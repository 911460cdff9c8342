//! Finding a single-page app's routes, and saying which were not opened.

use crate::support::hub::OUR_BRANCH;
use crate::support::*;
use serde_json::{Value, json};

const ROUTER: &str = r#"const link = (path) => `<p><a href="${path}">Go to ${path}</a></p>`;
const routes = [
  { path: '/', component: () => ['/users/1', '/users/2', '/users/3', '/users/4', '/offers', '/broken'].map(link).join('') },
  { path: '/login', component: () => '<label>Password <input type="password"></label>' },
  { path: '/settings', children: [
    { path: 'profile', component: () => '<p>Your profile.</p>' },
  ] },
  { path: '/users/:id', component: () => '<p>A user.</p>' },
  { path: '/orders/:number', component: () => '<p>An order.</p>' },
];
const computed = { '/offers': () => '<p>Offers.</p>', '/terms': () => '<p>Terms.</p>' };
const flat = routes.flatMap((route) => route.children?.map((child) => ({ ...child, path: `${route.path}/${child.path}` })) ?? route);
const find = () => flat.find(({ path }) => new RegExp(`^${path.replace(/:\w+/, '[^/]+')}$`).test(location.pathname))?.component;
const view = find() ?? computed[location.pathname];
if (view) document.body.insertAdjacentHTML('afterbegin', `<main><h1>Shop</h1>${view()}</main>`);
"#;

fn app() -> Project {
    let project = Project::loose("", "");
    project.write("index.html", "<!doctype html><html lang=en><title>Shop</title><link rel=stylesheet href=/site.css><body><script src=/router.js></script>");
    project.write("router.js", ROUTER);
    project.configure("  spa: true");
    project
}

/// An app with fewer pages, for tests that render it several times.
fn small_app() -> Project {
    let project = app();
    project.replace(
        "router.js",
        "'/users/1', '/users/2', '/users/3', '/users/4', '/offers', '/broken'",
        "",
    );
    project.replace(
        "router.js",
        "  { path: '/users/:id', component: () => '<p>A user.</p>' },\n",
        "",
    );
    project
}

fn lines(list: &Value, fields: [&str; 2]) -> Vec<String> {
    let line = |item: &Value| fields.map(|field| item[field].as_str().unwrap_or("-")).join(" ");
    list.as_array().unwrap().iter().map(line).collect()
}

#[test]
fn routes_come_from_the_router_the_sitemap_and_links_and_the_rest_are_named_with_their_line() {
    let project = app();
    project
        .write("sitemap.xml", "<urlset><url><loc>https://shop.example/terms</loc></url></urlset>");
    let report = project.report("review --out ../out", 0);
    assert_eq!(
        lines(&report["pages"], ["path", "found_by"]),
        [
            "/ router",
            "/login router",
            "/settings/profile router",
            "/terms sitemap",
            "/users/1 links",
            "/users/2 links",
            "/users/3 links",
            "/offers links"
        ]
    );
    assert_eq!(
        lines(&report["unopened"], ["route", "add"]),
        ["/broken -", "/orders/:number /orders/NUMBER", "/users/:id /users/*"]
    );
    let markdown = std::fs::read_to_string(project.outside("out/report.md")).unwrap();
    assert_has(&markdown, "Pages: 3 from the router's files, 1 from the sitemap, 4 from links.");

    let advice = markdown.split("```yaml\nsite:\n").nth(1).unwrap().lines().next().unwrap();
    project.replace("router.js", ", '/broken'", "");
    project.configure(&format!("  spa: true\n{}", advice.replace("NUMBER", "7")));
    let report = project.report("review", 0);
    assert_eq!((report["pages"].as_array().unwrap().len(), &report["unopened"]), (10, &json!([])));
}

#[test]
fn a_route_behind_a_login_is_no_bare_pass_and_a_declared_one_that_crashes_blocks() {
    let project = small_app();
    project.replace("router.js", "const view =", "if (location.pathname.startsWith('/settings')) history.replaceState(null, '', '/login?next=1');\nconst view =");
    let report = project.report("review", 0);
    assert_eq!(
        [&report["status"], &report["findings"][0]["result"]],
        ["pass_with_warnings", "cannot_verify"]
    );
    assert_has(
        report["findings"][0]["message"].as_str().unwrap(),
        "/settings/profile was not seen: it leads to /login",
    );
    assert_eq!(lines(&report["pages"], ["path", "reason"]), ["/ -", "/login -"]);
    assert_has(
        &project.run("review --page /settings/profile").exits(1).stdout,
        "asks for a password",
    );

    let project = small_app();
    project.replace("router.js", "'<p>Your profile.</p>'", "missing.name");
    let advice = "pages: [\"/**\", \"!/settings/profile\"]";
    assert_has(&project.run("review").exits(1).stdout, advice);
    project.configure(&format!("  spa: true\n  {advice}"));
    assert_eq!(project.report("review", 0)["status"], "pass");
}

#[test]
fn a_fault_on_an_inner_route_is_fixed_and_a_changed_route_that_was_not_opened_is_said() {
    let project = small_app();
    project.commit("Start");
    let hub = Hub::open(project);
    hub.clone.replace("router.js", "<p>Your profile", "<p class=\"note\">Your profile");
    hub.clone.write("site.css", ".note { color: #999 }\n");
    hub.push();
    let report = hub.job().exits(1).report();
    assert_eq!(report["resolved"][0]["occurrences"][0]["page"], "/settings/profile");
    assert_has(&hub.git(&format!("show {OUR_BRANCH}:site.css")), "#767676");
    assert_has(&hub.report(), "/orders/:number was not seen");
}

#[test]
fn routes_in_the_hash_are_found_once_whatever_path_a_link_has() {
    let project = small_app();
    project.replace(
        "router.js",
        "[].map(link)",
        "['#/offers', '/elsewhere', '/elsewhere#/terms'].map(link)",
    );
    let router =
        project.read("router.js").replace("location.pathname", "(location.hash.slice(1) || '/')");
    project.write("router.js", router + "window.createWebHashHistory?.();");
    assert_eq!(
        lines(&project.report("review", 0)["pages"], ["path", "found_by"]),
        ["/ router", "/#/login router", "/#/settings/profile router", "/#/offers links"]
    );
}

#[test]
fn where_the_router_could_use_the_path_or_the_hash_the_front_page_shows_which() {
    let project = small_app();
    project.replace(
        "router.js",
        "const view =",
        "// createWebHistory or createWebHashHistory\nconst view =",
    );
    let pages = || lines(&project.report("review", 0)["pages"], ["path", "found_by"]);
    assert_eq!(pages(), ["/ router", "/login router", "/settings/profile router"]);
    project.replace("router.js", "[].map(link)", "['#/login'].map(link)");
    project.write(
        "router.js",
        project.read("router.js").replace("location.pathname", "(location.hash.slice(1) || '/')"),
    );
    assert_eq!(pages(), ["/ router", "/#/login router", "/#/settings/profile router"]);
}

#[test]
fn a_front_page_that_crashes_blocks_though_it_is_a_layout_and_another_layout_is_named() {
    let project = small_app();
    project.replace("router.js", "{ path: '/settings',", "{ path: '/settings', component: Object,");
    project.replace(
        "router.js",
        "{ path: '/',",
        "{ path: '/', children: [{ path: 'login', redirect: '/', component: Object }].slice(1),",
    );
    let report = project.report("review", 1);
    assert_eq!([&report["blocked_by"], &report["pages"][0]["path"]], ["not-measured", "/"]);
    assert_has(&report["unopened"].to_string(), "\"/settings\"");
}

#[test]
fn asking_for_every_page_and_one_more_keeps_a_crawl_and_a_sitemaps_queries() {
    let project = Project::loose("<p><a href=\"about.html\">About us</a></p>", "");
    project.write("about.html", page(PHOTO));
    project.write("order.html", page(""));
    project.configure(
        "  serve: python3 -m http.server $PORT --bind 127.0.0.1\n  pages: ['/**', /order.html]",
    );
    assert_eq!(
        lines(&project.report("review", 1)["pages"], ["path", "found_by"]),
        ["/order.html configuration", "/ links", "/about.html links"]
    );
    project.write(
        "map.xml",
        "<loc>https://a.example/order.html?id=1</loc><loc>https://a.example/order.html?id=2</loc>",
    );
    project.configure("  sitemap: map.xml");
    assert_eq!(project.report("review", 0)["pages"].as_array().unwrap().len(), 2);
}

#[test]
fn g8_a_page_that_only_a_hosts_server_renders_is_no_bare_pass() {
    let project = Project::loose("<p>Welcome.</p>", "");
    let build = "mkdir -p dist/server dist/client && cp index.html site.css dist/client";
    project.write(
        "package.json",
        json!({"scripts": {"build": build}, "dependencies": {"astro": "5"}}).to_string(),
    );
    project.write("node_modules/astro/package.json", "{}");
    project.write("astro.config.mjs", "export default { adapter: host() };");
    project.write("src/pages/index.astro", "");
    project.write("src/pages/cart.astro", "---\nexport const prerender = false;\n---\n");
    let report = project.report("review", 0);
    assert_eq!(lines(&report["pages"], ["path", "found_by"]), ["/index.html files"]);
    assert_eq!(report["findings"].as_array().unwrap().len(), 1);
    assert_has(
        report["findings"][0]["message"].as_str().unwrap(),
        "/cart was not seen: the build writes no file",
    );
}
