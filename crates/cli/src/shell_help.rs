//! Completions and man pages, made from the definition of the command line.

use std::path::Path;

use bouton::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::arguments::Arguments;
use crate::destination::Destination;
use crate::output::write_failed;

pub fn completions(shell: Shell) -> Result<()> {
    // Not straight to the output, where a closed pipe would be a panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "bouton", &mut script);
    Destination::new(Path::new("-"))?.save(script)
}

pub fn man(folder: Option<&Path>) -> Result<()> {
    let command = Arguments::command();
    let Some(folder) = folder.filter(|&folder| folder != "-") else {
        return Destination::new(Path::new("-"))?.save_with(|out| Man::new(command).render(out));
    };
    std::fs::create_dir_all(folder).map_err(|error| write_failed(&folder.display().to_string(), error))?;
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let pages: Vec<_> = command.get_subcommands().chain([&command]).cloned().map(Man::new).collect();
    let files = pages.iter().map(|page| Destination::new(&folder.join(page.get_filename())));
    let files = files.collect::<Result<Vec<_>>>()?;
    pages.iter().zip(files).try_for_each(|(page, file)| file.save_with(|out| page.render(out)))
}
