//! What a command reads: the given paths, standard input and the context.

use std::io;
use std::path::{Path, PathBuf};

use super::args::InputArgs;
use super::console::{self, is_dash};
use super::settings::Settings;
use crate::adoption;
use crate::files::{self, Found, Input, Origin, Part, Search};
use crate::sources;

const STDIN_NAME: &str = "<stdin>";

/// Standard input, if it is among the paths.
pub fn read_stdin(args: &InputArgs) -> Result<Option<Vec<u8>>, String> {
    if !args.paths.iter().any(|path| is_dash(path)) {
        return match args.stdin_filename {
            Some(_) => Err("--stdin-filename needs `-` among the paths".to_owned()),
            None => Ok(None),
        };
    }
    files::read_stream(io::stdin().lock())
        .map(Some)
        .map_err(|cause| format!("{STDIN_NAME}: {cause}"))
}

/// `new_baseline` is a file that the run is going to write.
pub fn find(
    settings: &Settings,
    stdin: Option<&[u8]>,
    new_baseline: Option<&Path>,
) -> Result<Found, String> {
    let paths = paths_on_disk(&settings.flags.input);
    let mut own = settings.own_files();
    if let Some(report) = &settings.flags.report.output
        && own.contains(&settings.real(report))
    {
        return Err(replaces_input(report));
    }
    for output in settings
        .flags
        .report
        .output
        .as_deref()
        .into_iter()
        .chain(new_baseline)
    {
        let real = settings.real(output);
        if real.is_dir() {
            return Err(format!(
                "{}: cannot be written: it is a folder",
                output.display()
            ));
        }
        if real.is_file()
            && (paths.iter().any(|path| settings.real(path) == real) || holds_queries(&real))
        {
            return Err(replaces_input(output));
        }
        own.push(real);
    }
    let excludes = settings.excludes()?;
    let search = Search {
        working_dir: &settings.working_dir,
        excludes: &excludes,
        own: &own,
    };
    let context: Vec<_> = settings.all(|layer| &layer.context).cloned().collect();
    let mut found = search.run(&paths, &context);
    if let Some(bytes) = stdin {
        add_stdin(&mut found.inputs, bytes, settings, &search);
    }
    found
        .warnings
        .extend(barren_folders(settings, &paths, &found));
    found
        .warnings
        .iter()
        .for_each(|message| console::warning(message));
    Ok(found)
}

/// No report or baseline does, so a file that does was named by mistake.
fn holds_queries(path: &Path) -> bool {
    files::read_text(path).is_ok_and(|text| {
        let found = sources::extract(&path.to_string_lossy(), &text);
        found.problems.is_empty() && found.queries.len() + found.filters.len() > 0
    })
}

fn replaces_input(output: &Path) -> String {
    format!(
        "{}: it is an input, and the output would replace it",
        output.display()
    )
}

/// One wrong folder among several does not fail the run, so it is pointed out.
fn barren_folders(settings: &Settings, paths: &[PathBuf], found: &Found) -> Vec<String> {
    let is_barren = |path: &&PathBuf| {
        let folder = settings.real(path);
        let holds = |input: &Input| matches!(&input.origin, Origin::Disk { real, .. } if real.starts_with(&folder));
        paths.len() > 1 && folder.is_dir() && !found.inputs.iter().any(holds)
    };
    paths
        .iter()
        .filter(is_barren)
        .map(|path| format!("{}: it has no file to check", path.display()))
        .collect()
}

fn paths_on_disk(args: &InputArgs) -> Vec<PathBuf> {
    if args.paths.is_empty() {
        return vec![PathBuf::from(".")];
    }
    args.paths
        .iter()
        .filter(|path| !is_dash(path))
        .cloned()
        .collect()
}

/// Standard input takes the place of the file that it is named after.
fn add_stdin(inputs: &mut Vec<Input>, bytes: &[u8], settings: &Settings, search: &Search) {
    let name = settings.flags.input.stdin_filename.as_deref();
    let location = files::absolute(&settings.working_dir, name.unwrap_or(Path::new(STDIN_NAME)));
    if name.is_some() && search.excludes(&location) {
        return;
    }
    let replaced = files::resolved(&location);
    inputs.retain(|input| !matches!(&input.origin, Origin::Disk { real, .. } if *real == replaced));
    let path = files::display(&settings.working_dir, &location);
    let position = inputs.partition_point(|input| input.path < path);
    inputs.insert(
        position,
        Input {
            path,
            location,
            origin: Origin::Stdin(bytes.to_vec()),
            part: Part::Reported,
        },
    );
}

pub fn keep_changed(settings: &Settings, inputs: &mut [Input]) -> Result<(), String> {
    let Some(reference) = settings.get(|layer| layer.changed_since.as_deref()) else {
        return Ok(());
    };
    // The repository is the one that holds the first path, which need not be the one we stand in.
    let first = paths_on_disk(&settings.flags.input)
        .first()
        .map(|path| files::absolute(&settings.working_dir, path));
    let folder = first
        .as_deref()
        .and_then(|path| path.ancestors().find(|folder| folder.is_dir()));
    let is_below_repository = settings
        .working_dir
        .ancestors()
        .any(|folder| folder.join(".git").exists());
    let folder =
        folder.filter(|folder| !(is_below_repository && folder.starts_with(&settings.working_dir)));
    adoption::mark_unchanged(inputs, reference, folder.unwrap_or(&settings.working_dir))
}

/// What a render prints round its documents, even when there are none.
fn is_filler(line: &str) -> bool {
    matches!(line.trim(), "" | "---" | "...") || line.trim_start().starts_with('#')
}

/// Why the input must not pass a gate: a render that failed, or a wrong path.
pub fn emptiness(settings: &Settings, found: &Found, saw_anything: bool) -> Vec<String> {
    if settings.get(|layer| layer.allow_empty).unwrap_or_default() {
        return Vec::new();
    }
    let is_blank = |input: &&Input| {
        input.part == Part::Reported
            && !matches!(input.origin, Origin::Disk { .. })
            && input
                .read()
                .is_ok_and(|content| content.text.lines().all(is_filler))
    };
    let blank = found.inputs.iter().filter(is_blank);
    let mut causes: Vec<_> = blank
        .map(|input| format!("{}: the input is empty", input.path))
        .collect();
    if found.searched_folder && !saw_anything {
        let paths = paths_on_disk(&settings.flags.input);
        let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        causes.push(format!("no queries were found in {}", names.join(", ")));
    }
    causes
        .into_iter()
        .map(|cause| format!("{cause}; if that is expected, pass --allow-empty"))
        .collect()
}
