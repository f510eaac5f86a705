//! The two fields with which every stored JSON format begins.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// A format at its latest version. It is written as `{"format": …, "version": …}`.
#[derive(Serialize)]
pub struct Header {
    pub format: &'static str,
    pub version: u64,
    /// What messages call such a file: `a certificate`.
    #[serde(skip)]
    pub what: &'static str,
}

impl Header {
    /// One line of JSON with these fields, and then those of `body`.
    pub fn write(&self, body: &impl Serialize) -> String {
        #[derive(Serialize)]
        struct Whole<'a, T> {
            #[serde(flatten)]
            header: &'a Header,
            #[serde(flatten)]
            body: T,
        }
        serde_json::to_string(&Whole { header: self, body }).expect("a body is a struct, with only text for keys")
    }

    /// The version of `json`, if it has this format and is no newer. Its other fields are passed over.
    pub fn check(&self, json: impl AsRef<[u8]>) -> Result<u64> {
        #[derive(Deserialize)]
        struct Found {
            format: String,
            version: u64,
        }
        let Found { format, version } = serde_json::from_slice(json.as_ref()).map_err(|error| self.refusal(error))?;
        if format != self.format {
            Err(self.refusal(format!("its format is {:?}", crate::shorten::shortened(&format, 80))))
        } else if version == 0 {
            Err(self.refusal("there is no version 0"))
        } else if version > self.version {
            let (what, latest) = (self.what, self.version);
            let message = format!("this is {what} in version {version}, and this bouton reads up to version {latest}");
            Err(Error::input(message).with_hint("a newer bouton wrote it, and can open it"))
        } else {
            Ok(version)
        }
    }

    /// The fields of a text that says that it has this format, and `None` for any other text.
    pub fn read<T: DeserializeOwned>(&self, text: &str) -> Result<Option<T>> {
        #[derive(Deserialize)]
        struct Named {
            format: String,
        }
        let text = text.trim_start_matches('\u{feff}');
        if !serde_json::from_str::<Named>(text).is_ok_and(|named| named.format == self.format) {
            return Ok(None);
        }
        self.check(text)?;
        serde_json::from_str(text).map(Some).map_err(|error| self.refusal(error))
    }

    /// The error for a text that does not have this format.
    pub fn refusal(&self, cause: impl Display) -> Error {
        Error::input(format!("this is not {}: {cause}", self.what))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn opens_its_own_format_up_to_its_own_version() {
        let header = Header { format: "bouton test", version: 2, what: "a test" };
        let text = header.write(&json!({ "heaps": [1] }));
        assert_eq!(text, r#"{"format":"bouton test","version":2,"heaps":[1]}"#);
        assert_eq!((header.check(&text).unwrap(), header.check(text.replace('2', "1")).unwrap()), (2, 1));
        for (from, to, message) in [
            ("2", "3", "this is a test in version 3, and this bouton reads up to version 2"),
            ("2", "0", "this is not a test: there is no version 0"),
            ("bouton test", "chess", "this is not a test: its format is \"chess\""),
            ("version", "edition", "this is not a test: missing field `version`"),
        ] {
            assert!(header.check(text.replace(from, to)).unwrap_err().to_string().starts_with(message), "{message}");
        }
    }
}
