//! Giving each column of a sheet its type and role.

use effort_core::{Column, Field, Inputs, Kind, Projects, Role, Values};

use crate::{Dataset, Manifest, Result, Roles, Sheet, cells};

impl Sheet {
    /// The projects of this sheet, with `effort` as their effort.
    pub fn with_effort(&self, effort: &str) -> Result<Projects> {
        Ok(self.dataset(&Roles::with_effort(effort))?.projects)
    }

    /// The history and the upcoming projects of a user's sheet.
    pub fn dataset(&self, _: &Roles) -> Result<Dataset> {
        Err(self.error("only the public datasets can be read so far"))
    }

    /// Every row as a project to estimate, with the columns that a model was fitted on.
    pub fn inputs(&self, fields: &[Field]) -> Result<Inputs> {
        let column = |field: &Field| self.typed(&field.name, field.kind, field.role);
        Ok(Inputs::blank(self.len()).with_columns(fields.iter().map(column).collect::<Result<Vec<_>>>()?)?)
    }

    fn typed(&self, name: &str, kind: Kind, role: Role) -> Result<Column> {
        let column = self.find(name)?;
        let values = match kind {
            Kind::Number => Values::Number(
                self.read_numbers(column)?.into_iter().map(|v| v.filter(|v| !cells::is_missing_code(*v))).collect(),
            ),
            Kind::Rating => Values::Rating(self.read_ratings(column)?),
            Kind::Category => Values::Category(self.read_labels(column)),
        };
        Ok(Column::new(self.name(column), values).with_role(role))
    }

    pub(crate) fn public_dataset(&self, manifest: &'static Manifest, _: &Roles) -> Result<Dataset> {
        let schema = &manifest.schema;
        let mut columns = Vec::new();
        if let Some((name, unit)) = schema.size {
            columns.push(self.typed(name, Kind::Number, Role::Size(Some(unit)))?);
        }
        for (names, kind) in
            [(schema.numbers, Kind::Number), (schema.ratings, Kind::Rating), (schema.categories, Kind::Category)]
        {
            for name in names {
                columns.push(self.typed(
                    name,
                    kind,
                    if schema.expert == Some(name) { Role::Expert } else { Role::Input },
                )?);
            }
        }
        let effort = self.numbers(schema.effort.0)?.into_iter().flatten();
        let mut projects = Projects::new(Inputs::new(columns)?, effort)?.in_unit(schema.effort.1);
        if let Some((name, unit)) = schema.duration {
            projects = projects.with_duration(self.numbers(name)?)?.with_duration_unit(unit);
        }
        if let Some(name) = schema.expert {
            projects = projects.with_expert(self.numbers(name)?)?;
        }
        if let Some(name) = schema.group {
            projects = projects.with_groups(self.texts(name)?)?;
        }
        Ok(Dataset {
            name: manifest.name.into(),
            upcoming: projects.inputs().select(&[]),
            projects,
            effort_column: schema.effort.0.into(),
            notes: Vec::new(),
            left_out: Vec::new(),
            citation: Some(manifest.citation.into()),
            sha256: self.sha256.clone(),
            synthetic: false,
            manifest: Some(manifest),
        })
    }
}
