//! Names and paths that look like markup or control a terminal stay text.

use serde_json::json;

use crate::support::{Run, Sandbox, tool};
use crate::{FORMATS, OLD, json_report, report};

const NAME: &str =
    "A\u{1b}[2J\n::error::x\r\u{9b}\u{202e}\u{7f} <script>\"&]]> ``` | [a](b) @team {0} 5%";
const PATH: &str = if cfg!(unix) {
    "a b,c:%<i>`\u{1b}\n#é.json"
} else {
    "a b,c%`#é.json"
};

pub fn sandbox() -> Sandbox {
    let rules = json!([
        {"alert": NAME, "expr": format!("{OLD}{{a=`<b>\u{202e}`}} + job:errors")},
        {"record": "job:errors", "expr": OLD},
    ]);
    let text = json!({"groups": [{"name": "g", "rules": rules}]}).to_string();
    let sandbox = Sandbox::new();
    sandbox.write(
        PATH,
        text.replace('\u{9b}', "\\u009b")
            .replace('\u{7f}', "\\u007f"),
    );
    sandbox
}

#[test]
fn no_control_character_is_written() {
    let sandbox = sandbox();
    let lists = ["list", "list --format json"].map(|args| sandbox.run(args).exits(0).stdout);
    for text in FORMATS
        .map(|format| report(&sandbox, format))
        .into_iter()
        .chain(lists)
    {
        assert!(text.contains("@team"), "{text}");
        assert!(
            !text.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{text:?}"
        );
        assert!(!text.contains("\n::error::x"), "{text}");
    }
}

#[test]
fn json_keeps_the_exact_name_and_path() {
    let finding = &json_report(&sandbox(), "json")["findings"][0];
    assert_eq!([&finding["rule"], &finding["path"]], [NAME, PATH]);
}

#[test]
#[cfg(unix)]
fn paths_are_encoded_as_each_reader_expects() {
    let sandbox = sandbox();
    let result = &json_report(&sandbox, "sarif")["runs"][0]["results"][0];
    let uri = &result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
    assert_eq!(uri, "a%20b%2Cc%3A%25%3Ci%3E%60%1B%0A%23%C3%A9.json");
    assert!(
        result["message"]["text"]
            .as_str()
            .unwrap()
            .contains("[a] (b) @team {{0}}")
    );

    let annotations = report(&sandbox, "github");
    assert!(
        annotations.contains(r"::error file=a b%2Cc%3A%25<i>`\u{1b}\n#é.json,line=1,"),
        "{annotations}"
    );
    assert!(annotations.contains("{0} 5%25"));
}

#[test]
fn html_gains_no_element() {
    let page = report(&sandbox(), "html");
    assert!(page.contains("&lt;script&gt;&quot;&amp;]]&gt;"));
    assert!(
        !page.contains("<script") && !page.contains("<b>\\u") && !page.contains("<i>"),
        "{page}"
    );
}

#[test]
fn markdown_keeps_a_name_in_one_code_span_and_one_cell() {
    let page = report(&sandbox(), "markdown");
    let span = r#"```` A\u{1b}[2J\n::error::x\r\u{9b}\u{202e}\u{7f} <script>"&]]> ``` | [a](b) @team {0} 5% ````"#;
    assert!(page.contains(&format!("#### alert {span} in ")), "{page}");
    assert!(
        page.contains(&format!("\n| {} | ", span.replace('|', "\\|"))),
        "{page}"
    );
}

#[test]
fn junit_is_well_formed() {
    let Some(python) = tool("python3") else {
        return;
    };
    let script = "import sys, xml.etree.ElementTree as T; print(len(T.parse(sys.stdin.buffer).findall('.//failure')))";
    let xml = report(&sandbox(), "junit");
    let parsed = Run::of(
        std::process::Command::new(python).args(["-c", script]),
        xml.as_bytes(),
    );
    assert_eq!(parsed.exits(0).stdout.trim(), "2");
}
