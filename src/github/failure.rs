//! A request that GitHub did not carry out.

use http::StatusCode;
use std::fmt;

/// A request that failed. With no status, it may or may not have arrived.
#[derive(Debug)]
pub struct Failure {
    pub request: String,
    pub status: Option<StatusCode>,
    pub message: String,
    pub rate_limited: bool,
}

impl Failure {
    pub fn has_status(error: &anyhow::Error, statuses: &[u16]) -> bool {
        let status =
            error.downcast_ref::<Self>().filter(|f| !f.rate_limited).and_then(|f| f.status);
        status.is_some_and(|status| statuses.contains(&status.as_u16()))
    }

    /// Whether the token may not do this. GitHub answers 404 for what a token may not see.
    pub fn is_refusal(error: &anyhow::Error) -> bool {
        Self::has_status(error, &[403, 404])
    }

    /// Whether asking again later may give another answer.
    pub fn is_passing(error: &anyhow::Error) -> bool {
        Self::is_uncertain(error) || error.downcast_ref::<Self>().is_some_and(|f| f.rate_limited)
    }

    pub fn is_uncertain(error: &anyhow::Error) -> bool {
        error.downcast_ref::<Self>().is_some_and(|f| f.status.is_none_or(|s| s.is_server_error()))
    }
}

impl std::error::Error for Failure {}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { request, message, .. } = self;
        let Some(status) = self.status.map(|status| status.as_u16()) else {
            return write!(f, "GitHub did not answer {request} ({message}); run the job again");
        };
        let remedy = match status {
            _ if self.rate_limited => "; the rate limit is used up, so run the job again later",
            401 => "; check the `github-token` input",
            403 | 404 => {
                "; give the job `permissions:` with `pull-requests: write` and `contents: write`"
            }
            500.. => "; run the job again",
            _ => "",
        };
        write!(f, "GitHub answered {status} to {request} ({message}){remedy}")
    }
}
