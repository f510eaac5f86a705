//! The engine of the web page: requests and replies as JSON text.

#[cfg(target_arch = "wasm32")]
mod exports;
mod laboratory;
mod rule;

use bouton::{Error, ErrorKind, Format, Limits, Play, Result, Session};
use reports::view::protocol::{Action, Reply, Request};
use serde_json::value::RawValue;

/// Holds the game in play. Every program runs in a session of its own.
#[derive(Default)]
pub struct Engine {
    limits: Limits,
    play: Option<Play>,
}

impl Engine {
    /// An engine whose sessions have these limits.
    pub fn new(limits: Limits) -> Self {
        Self { limits, play: None }
    }

    /// Sends any number of `{"part": …}`, and then `{"done": …}` or `{"error": …}`.
    pub fn serve(&mut self, request: &[u8], send: &mut dyn FnMut(&str)) {
        let request = serde_json::from_slice(request).map_err(|error| Error::input(format!("bad request: {error}")));
        let mut send = |reply: Reply| send(&serde_json::to_string(&reply).expect("a reply is plain data"));
        let reply = match request.and_then(|request| self.answer(request, &mut send)) {
            Ok(json) => Reply::Done(RawValue::from_string(json).expect("an answer is JSON")),
            Err(error) => Reply::Error {
                message: error.to_string(),
                hint: error.hint().map(String::from),
                report: error.render(false),
                span: laboratory::span_of(&error),
                out_of_memory: error.kind() == ErrorKind::OutOfMemory,
            },
        };
        send(reply);
    }

    fn answer(&mut self, request: Request, send: &mut dyn FnMut(Reply)) -> Result<String> {
        let (limits, mut session) = (self.limits.clone(), Session::new(self.limits.clone()));
        match request {
            Request::Play { action, hints, review } => self.act(action, session)?.scene(hints, review),
            Request::Eval { program } => {
                session.eval(&program)?.map_or(Ok("null".into()), |answer| answer.render(Format::Json, &limits))
            }
            Request::Run { program } => laboratory::run(&program, &mut session, send).map(|()| "null".into()),
            Request::Check { program } => bouton::host::laboratory::shown_expressions(&program).map(|_| "null".into()),
            Request::Rule(question) => {
                Ok(serde_json::to_string(&rule::readings(&question, &mut session)?).expect("readings are plain data"))
            }
            Request::Catalogue => session.catalogue(None)?.render(Format::Json, &limits),
        }
    }

    fn act(&mut self, action: Action, session: Session) -> Result<&Play> {
        let play = match (action, &mut self.play) {
            (Action::Start(setup), slot) => {
                let play = session.play_after(slot.as_ref(), setup)?;
                slot.insert(play)
            }
            (Action::Open(record), slot) => slot.insert(session.replay(&record)?),
            (_, None) => return Err(Error::input("no game is being played")),
            (Action::Enter { text, way }, Some(play)) => play.enter_by(&text, way).map(|()| play)?,
            (Action::Respond, Some(play)) => play.respond().map(|()| play)?,
            (Action::Undo, Some(play)) => play.undo().map(|_| play)?,
            (Action::Redo, Some(play)) => play.redo().map(|_| play)?,
            (Action::Seek(played), Some(play)) => play.seek(played).map(|()| play)?,
            (Action::Look, Some(play)) => play,
        };
        Ok(play)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn replies(engine: &mut Engine, request: &Value) -> Vec<Value> {
        let mut replies = Vec::new();
        engine.serve(request.to_string().as_bytes(), &mut |reply| replies.push(serde_json::from_str(reply).unwrap()));
        replies
    }

    #[test]
    fn a_game_outlasts_a_refused_move_and_reopens_from_its_record() {
        let mut engine = Engine::default();
        let mut act = |action: Value| {
            replies(&mut engine, &json!({ "op": "play", "action": action, "hints": 0, "review": false })).remove(0)
        };
        assert_eq!(act(json!("respond"))["error"]["message"], "no game is being played");
        act(json!({ "start": { "game": "nim(1, 2)", "first": "human", "second": "perfect" } }));
        assert!(act(json!({ "enter": { "text": "9", "way": 0 } }))["error"]["hint"].is_string());
        act(json!({ "enter": { "text": "heap 1: take 1", "way": 0 } }));
        let end = act(json!("respond"))["done"].take();
        assert_eq!(end["winner"], "second");
        assert_eq!(act(json!({ "open": end["record"] }))["done"], end);
    }

    #[test]
    fn a_record_with_its_graph_opens_and_starts_again_where_there_are_no_files() {
        let record = include_str!("../../bouton/tests/fixtures/graph.v1.play.json").trim_end();
        let mut engine = Engine::default();
        let mut act = |action: Value| {
            replies(&mut engine, &json!({ "op": "play", "action": action, "hints": 0, "review": false })).remove(0)
        };
        assert_eq!(act(json!({ "open": record }))["done"]["record"], record);
        let again = act(json!({ "start": serde_json::from_str::<Value>(record).unwrap() }));
        assert!(again["done"]["record"].as_str().unwrap().ends_with(r#"c-d"]},"moves":[],"winner":null}"#));
    }

    #[test]
    fn a_program_sends_its_values_before_its_error() {
        let replies = replies(&mut Engine::default(), &json!({ "op": "run", "program": "1 + 1; nim(3); 1 / 0" }));
        assert_eq!(replies[0], json!({ "part": { "text": "2", "blocks": [], "svg": null, "plays": [] } }));
        assert!(replies[1]["part"]["svg"].as_str().unwrap().starts_with("<svg"));
        assert!(replies[2]["error"]["report"].as_str().unwrap().contains("1 / 0"));
    }

    #[test]
    fn each_position_in_a_value_comes_with_a_program_that_gives_it() {
        let program =
            "k = 2; outcome(nim(k))\n(x -> x)\nr = impartial(n -> 0..n - k) # é\nr(3); winning_moves(nim(1, k)); k = 9";
        let parts = replies(&mut Engine::default(), &json!({ "op": "run", "program": program }));
        let plays = parts.iter().filter_map(|part| part["part"]["plays"].as_array()).flatten();
        let programs: Vec<_> = plays.map(|play| play["program"].as_str().unwrap()).collect();
        assert!(programs.iter().all(|program| !program.contains("outcome")));
        let value = |program| Session::default().eval(program).unwrap().unwrap().to_string();
        assert_eq!(
            programs.into_iter().map(value).collect::<Vec<_>>(),
            [parts[2]["part"]["text"].as_str().unwrap(), "nim(1, 1)"]
        );
    }

    #[test]
    fn a_check_places_a_mistake_of_syntax_and_runs_nothing() {
        let check = |program| replies(&mut Engine::default(), &json!({ "op": "check", "program": program })).remove(0);
        assert_eq!(check("1 / 0"), json!({ "done": null }));
        assert_eq!(check("'é𝔾' + )")["error"]["span"], json!([8, 9]));
    }
}
