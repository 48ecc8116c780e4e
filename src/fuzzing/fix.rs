//! Whatever can be checked can be fixed, and a second fix changes nothing.

use std::sync::LazyLock;

use crate::catalog::{Catalog, Plan, Version};
use crate::{Error, Migration};

/// By the word that chooses each, without and with unsafe fixes.
static MIGRATIONS: LazyLock<[(&str, [Migration; 2]); 3]> = LazyLock::new(|| {
    let both =
        |stage| [false, true].map(|unsafe_fixes| to_latest(stage).unsafe_fixes(unsafe_fixes));
    [
        ("replace", both(|it, name, latest| it.target(name, latest))),
        (
            "bridge",
            both(|it, name, latest| it.range(name, "0.0".parse().unwrap(), latest)),
        ),
        (
            "cleanup",
            both(|it, name, latest| it.range(name, latest, latest)),
        ),
    ]
});

fn to_latest(stage: fn(Migration, &str, Version) -> Result<Migration, Error>) -> Migration {
    let stages = Plan::latest(&Catalog::builtin().components()).stages;
    stages.iter().fold(Migration::new(), |it, (name, latest)| {
        stage(it, name, latest.target).unwrap()
    })
}

/// The input is a line of choices, such as `a.tpl bridge cleanup unsafe`, and then the file.
/// The named plans are applied one after the other.
pub fn fix(input: &str) {
    let (choices, file) = input.split_once('\n').unwrap_or_default();
    let path = choices.split(' ').next().unwrap_or_default();
    let mut text = file.to_owned();
    for (_, migrations) in MIGRATIONS.iter().filter(|(name, _)| choices.contains(name)) {
        let migration = &migrations[usize::from(choices.contains("unsafe"))];
        match migration.fix(path, &text) {
            Ok(fixed) if fixed == text => {}
            Ok(fixed) => {
                assert_eq!(migration.fix(path, &fixed).unwrap(), fixed);
                text = fixed;
            }
            Err(error) if error.to_string().contains("limit") => return,
            Err(error) => assert!(migration.check(path, &text).is_err(), "{error}"),
        }
    }
}
