//! The command line.

use crate::config::{MOST_EXPLORATIONS, MOST_ITERATIONS, States, Viewport};
use crate::model::Shard;
use crate::report::Format;
use clap::{Args, Parser, Subcommand, value_parser};
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  design-loop init                  write a configuration and a workflow
  design-loop review --base main    what this branch has introduced
  design-loop fix                   commit proved fixes to design-loop/fix
  design-loop review --out report   also write report/report.html

Exit codes: 0 pass; 1 failures remain or a person is needed; 2 could not run.";

/// Finds design faults in web pages, fixes them in the source, and proves each fix.
#[derive(Parser)]
#[command(name = "design-loop", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Review the working tree as it is, changing nothing
    #[command(
        after_help = "Examples:\n  design-loop review --page /pricing --viewport mobile\n  design-loop review --base main --format sarif > design.sarif\n  design-loop review --shard 2/4 --format json > 2.json"
    )]
    Review(Review),
    /// Fix what can be proved, and commit it to a branch
    #[command(
        after_help = "Examples:\n  design-loop fix --base main\n  design-loop fix --apply --safe-only"
    )]
    Fix(Fix),
    /// Try design changes one by one, and keep those that score better
    #[command(
        after_help = "Examples:\n  design-loop explore --iterations 20\n  design-loop explore --summary"
    )]
    Explore(Explore),
    /// Get a design document an independent review, or settle its findings
    #[command(
        after_help = "Examples:\n  design-loop doc-review docs/pay-design.md\n  design-loop doc-review docs/pay-design.md --resolve '1 fix; 2 reject: out of scope'"
    )]
    DocReview(DocReview),
    /// Carry out a design task, and write a WorkReport
    #[command(
        after_help = "Example:\n  echo '{\"taskId\": \"hero\", \"intent\": \"Calm the hero\"}' > /tmp/task.json\n  design-loop run --task /tmp/task.json"
    )]
    Run(Run),
    /// Serve design tasks over MCP on stdio
    Mcp(Common),
    /// Join the JSON reports of shards into one review
    #[command(after_help = "Example:\n  design-loop merge 1.json 2.json --fix .")]
    Merge(Merge),
    /// Write a configuration and a workflow for this project, overwriting nothing
    Init(Folder),
    /// Say what this machine and project lack, and how to get it
    Doctor(Folder),
    /// Explain the rules
    Rules {
        /// One rule or family, such as keyboard/trap, layout or axe
        id: Option<String>,
        /// json lists each rule's id, WCAG criteria, ACT rules and whether it has a fix
        #[arg(long, value_enum, default_value = "text")]
        format: super::rules::Format,
        /// Accepted for scripts that pass it to every command
        #[arg(long, hide = true)]
        offline: bool,
    },
    /// Print a JSON Schema
    Schema { name: super::schema::Name },
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Run as a GitHub Action, from the runner's environment
    Action,
}

impl Command {
    pub fn options(&self) -> Option<&Options> {
        match self {
            Self::Review(Review { common, .. })
            | Self::Fix(Fix { common, .. })
            | Self::Explore(Explore { common, .. })
            | Self::Run(Run { common, .. })
            | Self::Mcp(common) => Some(&common.options),
            Self::DocReview(DocReview { options, .. }) | Self::Merge(Merge { options, .. }) => {
                Some(options)
            }
            _ => None,
        }
    }
}

#[derive(Args, Debug)]
pub struct Folder {
    /// The project's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// The configuration [default: DIR/design-config.yaml, if there is one]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Accepted for scripts that pass it to every command
    #[arg(long, hide = true)]
    pub offline: bool,
}

#[derive(Args, Clone, Debug)]
pub struct Common {
    /// The project's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args, Clone, Debug)]
pub struct Options {
    /// The configuration [default: DIR/design-config.yaml, if there is one]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// A page or glob, in place of the configured ones; repeatable
    #[arg(long = "page", value_name = "PATH")]
    pub pages: Vec<String>,
    /// mobile, tablet, desktop or WIDTHxHEIGHT, in place of the configured ones; repeatable
    #[arg(long = "viewport", value_name = "NAME", value_delimiter = ',')]
    pub viewports: Vec<Viewport>,
    /// Whether to look at what a click, a key or the pointer opens [default: auto, or `site.states`]
    #[arg(long, value_enum)]
    pub states: Option<States>,
    /// Let pages load from the site's own origin only
    #[arg(long)]
    pub offline: bool,
    /// Render everything, and neither read nor write .design-loop/cache
    #[arg(long)]
    pub no_cache: bool,
    /// Only these rules or families, such as color-contrast or axe
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    pub select: Vec<String>,
    /// How to print the report
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    /// Also write the report to this folder, as HTML, JSON and Markdown
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(Args, Debug)]
pub struct Review {
    #[command(flatten)]
    pub common: Common,
    /// Count only findings that the merge base with REF does not have
    #[arg(long, value_name = "REF")]
    pub base: Option<String>,
    /// Review one share of the pages, for `merge`
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

#[derive(Args, Debug)]
pub struct Fix {
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub fixing: Fixing,
}

#[derive(Args, Debug)]
pub struct Fixing {
    /// Fix only findings that the merge base with REF does not have
    #[arg(long, value_name = "REF")]
    pub base: Option<String>,
    /// The branch for the commits, which go on top of HEAD
    #[arg(long, value_name = "NAME", default_value = "design-loop/fix")]
    pub branch: String,
    /// Write the verified edits to the working tree instead; also serves a dirty tree or no git
    #[arg(long, conflicts_with = "branch")]
    pub apply: bool,
    /// The cap on review, modify, QA rounds [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_ITERATIONS)))]
    pub max_iterations: Option<u32>,
    /// Make only the fixes that need no review
    #[arg(long)]
    pub safe_only: bool,
    /// Forget the saved session and start afresh
    #[arg(long)]
    pub reset: bool,
}

#[derive(Args, Debug)]
pub struct Explore {
    #[command(flatten)]
    pub common: Common,
    /// How many changes to try
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(0..=i64::from(MOST_EXPLORATIONS)))]
    pub iterations: u32,
    /// What to try first
    #[arg(long, value_name = "TEXT")]
    pub hypothesis: Option<String>,
    /// Only analyse the history
    #[arg(long)]
    pub summary: bool,
    /// Only print the working tree's scores
    #[arg(long, conflicts_with = "summary")]
    pub score: bool,
}

#[derive(Args, Debug)]
pub struct DocReview {
    /// The design document
    pub file: PathBuf,
    /// Only check its shape; no model is asked
    #[arg(long, conflicts_with = "resolve")]
    pub validate_only: bool,
    /// Settle every finding of its last review, as in "1 fix; 2 reject: WHY; 3 defer: parallel"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub resolve: Option<String>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args, Debug)]
pub struct Run {
    #[command(flatten)]
    pub common: Common,
    /// A TaskSpec, as JSON
    #[arg(long, value_name = "FILE", required_unless_present = "revise")]
    pub task: Option<PathBuf>,
    /// A RevisionSpec for an earlier task, as JSON
    #[arg(long, value_name = "FILE", conflicts_with = "task")]
    pub revise: Option<PathBuf>,
    /// Also write the WorkReport to this file
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

#[derive(Args, Debug)]
pub struct Merge {
    /// Each from `review --shard I/N --format json`, or the folder that its `--out` named
    #[arg(required = true, value_name = "REPORT")]
    pub reports: Vec<PathBuf>,
    /// Then fix what the shards found, in this project
    #[arg(long, value_name = "DIR")]
    pub fix: Option<PathBuf>,
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub fixing: Fixing,
}
