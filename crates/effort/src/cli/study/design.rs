//! The options that say how the projects are split, what else is tried, and what is asked of the results.

use std::path::{Path, PathBuf};

use anyhow::Result;
use effort_study::{Amount, Design, Folding, Question, Rope, Window};

use super::{
    file::{Source, StudyFile},
    sources::Reader,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Design")]
pub struct DesignArgs {
    /// kfold:5, kfold:5x3, loo, holdout:0.25, holdout:0.25x20, time or time:COL [default: kfold:5]
    #[arg(long, value_name = "HOW", group = "folding")]
    split: Option<Folding>,
    /// A file of row,repeat,fold; a folder with one for each dataset; or `reference`
    #[arg(long, value_name = "FILE", group = "folding")]
    folds: Option<PathBuf>,
    /// Train on this dataset, without the projects that it shares, and test on each --data
    #[arg(long, value_name = "NAME|FILE", group = "folding")]
    train_on: Option<PathBuf>,
    /// In a split in time, the earliest projects, which are not tested [default: 50%]
    #[arg(long, value_name = "N|N%")]
    warm_up: Option<Amount>,
    /// In a split in time, the projects that are tested before the models are fitted again [default: 10%]
    #[arg(long, value_name = "N|N%")]
    step: Option<Amount>,
    /// In a split in time, learn from only the latest N projects; further windows are compared with the first [default: all]
    #[arg(long, value_name = "N|all,...", value_delimiter = ',')]
    window: Vec<Window>,
    /// Also train on only so many projects [default: 10, 20, 40 and so on]
    #[arg(long, value_name = "N,...", value_delimiter = ',', num_args = 0..=1)]
    learning_curve: Option<Vec<usize>>,
    /// Also leave out each input in turn
    #[arg(long)]
    drop_each_input: bool,
    /// Also train on this other company's projects, and test on the same rows
    #[arg(long, value_name = "NAME|FILE")]
    cross_company: Option<PathBuf>,
}

impl DesignArgs {
    /// The design of these options, and of `file` where they say nothing. It tells `reader` the column of the times.
    pub fn design(&self, file: &StudyFile, reader: &mut Reader) -> Result<Design> {
        let has_own_split = self.split.is_some() || self.folds.is_some() || self.train_on.is_some();
        let (split, folds, train_on) = match has_own_split {
            true => (self.split.clone(), self.folds.as_deref(), self.train_on.clone().map(Source::from)),
            false => (file.split.clone().map(|split| split.0), file.folds.as_deref(), file.train_on.clone()),
        };
        let folding = split.or(folds.map(folds_in));
        reader.time = folding.as_ref().and_then(Folding::time_column).map(str::to_owned);

        // The file's windows are part of the file's split, and go with it unless the new one is in time too.
        let is_in_time = reader.time.is_some() || matches!(folding, Some(Folding::Windows(_)));
        let windows = (is_in_time || !has_own_split).then_some(file);
        let warm_up = self.warm_up.or(windows.and_then(|file| Some(file.warm_up?.0)));
        let step = self.step.or(windows.and_then(|file| Some(file.step?.0)));
        let lengths =
            if self.window.is_empty() { windows.map_or_default(StudyFile::windows) } else { self.window.clone() };

        let cross_company = self.cross_company.clone().map(Source::from).or(file.cross_company.clone());
        Ok(Design {
            folding: Folding::with_windows(folding, warm_up, step, lengths)?,
            train_on: train_on.map(|source| reader.open_to_train(&source)).transpose()?,
            learning_curve: self.learning_curve.clone().or(file.learning_curve()),
            drop_each_input: self.drop_each_input || file.drop_each_input,
            cross_company: cross_company.map(|source| reader.open_to_train(&source)).transpose()?,
        })
    }
}

fn folds_in(path: &Path) -> Folding {
    if path == Path::new("reference") { Folding::Reference } else { Folding::File(path.to_owned()) }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The question")]
pub struct QuestionArgs {
    /// The model to measure the others against [default: the best trivial baseline]
    #[arg(long, value_name = "MODEL")]
    reference: Option<String>,
    /// The region of practical equivalence: the difference in MAE that does not matter [default: 5%]
    #[arg(long, value_name = "N%")]
    rope: Option<Rope>,
}

impl QuestionArgs {
    /// `question` with what these options change.
    pub fn over(&self, question: Question) -> Question {
        Question { reference: self.reference.clone().or(question.reference), rope: self.rope.unwrap_or(question.rope) }
    }
}
