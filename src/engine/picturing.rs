//! One picture of a page, for somebody who asks to see it.

use super::{Engine, Reuse};
use crate::config::Share;
use crate::model::text::{nearest, some_of};
use crate::observe::Visit;
use crate::source::Tree;
use anyhow::{Context, Result, anyhow, bail};

impl Engine<'_> {
    /// A PNG at the widest viewport: of the site's first page or one element, at rest or at the end of a scenario.
    pub async fn picture(
        mut self,
        tree: &Tree,
        scenario: Option<&str>,
        target: Option<&str>,
    ) -> Result<Vec<u8>> {
        let scenarios = std::mem::take(&mut self.playbook.scenarios);
        let names = || scenarios.iter().map(|own| own.0.as_str());
        let script = scenario.map(|name| {
            let known = match nearest(name, names()) {
                Some(guess) => format!("did you mean `{guess}`?"),
                None if scenarios.is_empty() => "design-config.yaml has none".into(),
                None => format!("there are {}", some_of(&Vec::from_iter(names()), 10)),
            };
            let (_, script) = scenarios
                .iter()
                .find(|own| own.0 == name)
                .with_context(|| format!("there is no `scenario` named `{name}`; {known}"))?;
            script.as_ref().map_err(|why| anyhow!("the scenario `{name}` cannot be played: {why}"))
        });
        let script = script.transpose()?;
        // With no page to render, this builds, serves and signs in.
        (self.config.site.share, self.config.checks) =
            (Share::Only(Default::default()), Vec::new());
        let served = self
            .measure(tree, Reuse::Nothing)
            .await?
            .map_err(|why| anyhow!("the site could not be built: {why}"))?;
        if let Some(why) =
            served.assessment.observations.iter().find_map(|own| own.failure.as_ref())
        {
            bail!("{why}");
        }
        let page = self.site_pages.first().context("name one page as `page`, such as /pricing")?;
        let (sessions, secrets) = (self.sessions.clone().unwrap_or_default(), self.secrets());
        let subject = self.subject(Reuse::Nothing, &sessions, &secrets);
        let view = subject.leading_view(page);
        let visit =
            script.map_or_else(|| subject.visit(&view), |own| subject.visit_for(&view, own))?;
        let steps = script.map_or(&[][..], |own| &own.steps);
        let taken =
            subject.observer()?.picture(&Visit { is_plain: true, ..visit }, steps, target).await?;
        taken.map_err(|stumble| anyhow!("there is no picture of {page}: {}", stumble.why))
    }
}
