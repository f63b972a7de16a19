//! Fetching a public file.

use std::time::Duration;

/// Short, so that a machine with no network finds that out at once.
const CONNECT: Duration = Duration::from_secs(3);
const ANSWER: Duration = Duration::from_secs(5);
const BODY: Duration = Duration::from_secs(120);
/// Ten times the largest public file.
const MOST_BYTES: u64 = 20 << 20;

pub(super) fn fetch(url: &str) -> Result<Vec<u8>, ureq::Error> {
    let config = ureq::Agent::config_builder()
        .timeout_resolve(Some(CONNECT))
        .timeout_connect(Some(CONNECT))
        .timeout_send_request(Some(ANSWER))
        .timeout_recv_response(Some(ANSWER))
        .timeout_recv_body(Some(BODY));
    config.build().new_agent().get(url).call()?.body_mut().with_config().limit(MOST_BYTES).read_to_vec()
}
