//! Other encodings, broken ones, and files that are too large.

use crate::*;

#[test]
fn every_encoding_gives_the_same_findings_and_is_written_back() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    let rules = alert_file(&format!("up{{site=\"🔥\"}} and {OLD}")).replace('\n', "\r\n");
    let sandbox = Sandbox::new();
    let plain = sandbox.write("a.yaml", &rules).findings("");
    assert_eq!(plain.len(), 1);
    for encode in encodings {
        assert_eq!(sandbox.write("a.yaml", encode(&rules)).findings(""), plain);
        sandbox.run("fix --target 1.36").exits(0);
        assert_eq!(bytes(&sandbox, "a.yaml"), encode(&rules.replace(OLD, NEW)));
    }
}

#[test]
fn a_rule_file_with_invalid_utf8_is_checked_but_never_rewritten() {
    let latin1 = [old_rules().as_bytes(), b"# Z\xFCrich\n"].concat();
    let sandbox = Sandbox::new();
    let findings = sandbox
        .write("a.yaml", &latin1)
        .run("fix --target 1.36 --format json")
        .exits(1)
        .findings();
    assert_eq!(each(&findings, "code"), ["renamed-metric", "unparsed"]);
    assert_eq!(each(&findings, "severity"), ["error", "error"]);
    assert_eq!(findings[1]["line"], 7);
    assert_has(each(&findings, "message")[1], "not valid UTF-8");
    assert_eq!(bytes(&sandbox, "a.yaml"), latin1);

    let filter = sandbox
        .command()
        .args(["fix", "-", "--target", "1.36"])
        .stdin(std::fs::File::open(sandbox.path().join("a.yaml")).unwrap())
        .output();
    assert_eq!(filter.unwrap().stdout, latin1);
}

#[test]
fn a_binary_file_is_no_all_clear_and_stays_as_it_is() {
    let sandbox = Sandbox::new();
    for content in [
        b"\x1F\x8B\x08\0\x1B[2J\xFF".to_vec(),
        format!("{}\0\0\0", old_rules()).into_bytes(),
    ] {
        let run = sandbox
            .write("a.yaml", &content)
            .run("fix --target 1.36")
            .exits(1);
        assert_has(&run.stdout, "binary data");
        assert!(!run.stdout.contains(['\0', '\x1b']));
        assert_eq!(bytes(&sandbox, "a.yaml"), content);
    }
    assert_has(
        &sandbox.run("list a.yaml").exits(0).stderr,
        "warning: a.yaml: not all of it could be parsed",
    );
}

#[test]
fn utf32_is_refused_by_name() {
    let run = Sandbox::new()
        .write("a.yaml", b"\xFF\xFE\0\0a\0\0\0")
        .run("check")
        .exits(2);
    assert_eq!(
        run.stderr,
        "error: a.yaml: it is encoded as UTF-32; save it as UTF-8\n"
    );
}

#[test]
fn the_size_limit_names_the_file_and_spares_the_others() {
    const TOO_LARGE: usize = (64 << 20) + 1;
    let sandbox = with_old_rules(&["a.yaml"]);
    std::fs::File::create(sandbox.path().join("huge.json"))
        .unwrap()
        .set_len(TOO_LARGE as u64)
        .unwrap();
    let run = sandbox.run("check --format json").exits(2);
    assert_has(
        &run.stderr,
        "huge.json: it is larger than the limit of 64 MiB",
    );
    assert_eq!(run.findings().len(), 1);
    assert_has(
        &sandbox
            .pipe("check -", vec![b' '; TOO_LARGE])
            .exits(2)
            .stderr,
        "limit of 64 MiB",
    );
}

#[test]
fn a_limit_inside_a_file_is_exit_2_with_its_line() {
    let deep = format!("{}up{}", "(".repeat(100_000), ")".repeat(100_000));
    let run = Sandbox::new()
        .write("a.yaml", alert_file(&deep))
        .run("check --fail-on never --format concise")
        .exits(2);
    assert_has(&run.stderr, "error: a.yaml:6:");
}
