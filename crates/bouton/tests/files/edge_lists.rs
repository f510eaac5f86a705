//! Edge lists, and the doubts about them.

use itertools::Itertools;

use super::{all_refused, graphs, holds, holds_with};

#[test]
fn separators_headers_and_comments() {
    for text in [
        "a b\nb c",
        "# from NetworkX\na b {}\nb c {'weight': 2, 'colour': 'red'}",
        "a,b,{'weight': 2, 'x': 1}\nb,c,{}",
        "a  b 0,5 # first\n\tb c 1,5",
        "a, b\n\"b\", \"c\"",
        "a|b\nb|c",
        "sep=;\na;b;0,5\nb;c;2",
        "Roads, 2024\n\nFrom\tTo\tkm\na\tb\t3\n\t\t\nb\tc",
        "Unnamed: 0,Person,Friend\n0,a,b\n1,b,c",
        "\"Person\" \"Friend\"\n\"1\" \"a\" \"b\"\n\"4\" \"b\" \"c\"",
        "from to\n1 a b\n2 b c",
        "My roads,\n,\na,b\nb,c",
        "id,u,v\n1,a,b\n2,b,c",
        ",0,1\n0,a,b\n1,b,c",
        "#Person,Friend\na,b # the first\n# c,d\nb,c",
        "| from | to |\n|---|---|\n| a | b |\n| b | c |",
        "source,target\na,b\nsource,target\nb,c",
        ",source,target,note\n0,a,b,\"two\nlines\"\n1,b,c,",
        "#,Target,Source\n1,b,a\n2,c,b",
        ",,\n,City 1,City 2\n,a,b\n,b,c",
        "x,y,length\na,b,1\nb,c,2",
        "a - b\nb -- c",
    ] {
        holds(text, "a-b, b-c");
    }
    holds("u v\n1 2\n2 3\n7", "1-2, 2-3, 7");
    holds("source,target\n1,2.0\n3,", "1-2, 3");
    holds("a b\nstart end\nb c", "a-b, start-end, b-c");
    holds("Source,Target,Type\na,b,Directed\nb,c,Undirected", "a->b, b-c");
    holds("a -> b\nc\nb - c", "a->b, b-c");
    holds("(0, 0),(0, 1)", "'(0, 0)'-'(0, 1)'");
    holds("(0, 0) (0, 1) {}", "'(0, 0)'-'(0, 1)'");
    holds("from,to\nNew York,Salt Lake City\nx-1,\"y, \"\"2\"\"\"", "'New York'-'Salt Lake City', 'x-1'-'y, \"2\"'");
    holds("1.000e+00 2.000e+00\n2.000e+00 1.0e+01", "1-2, 2-10");
    holds("0 1 5\n1 2 7\n2 3 1", "0-1, 1-2, 2-3");
    holds("1,2,,\n2,3,,\n3,4,,\n4,1,,", "1-2, 2-3, 3-4, 4-1");
    holds("My roads\n1E+00,2\n2,3", "1-2, 2-3");
    holds("a,b\nc,d", "a-b, c-d");
    holds("a,b\nb,a", "a-b, b-a");
}

#[test]
fn signs_in_a_cell_belong_to_its_name() {
    holds("from,to\n#1,#2\n#2,C#", "'#1'-'#2', '#2'-'C#'");
    holds("from,to\n#rust,ann\n#go,bob", "'#rust'-ann, '#go'-bob");
    holds("from,to\n#1,ann\nann,bob", "'#1'-ann, ann-bob");
    holds("from,to\nRoom # A,Hall\nHall,Room # B", "'Room # A'-Hall, Hall-'Room # B'");
    holds("#rust #go\n#go #c", "'#rust'-'#go', '#go'-'#c'");
    holds("from,to\nHall,Room # 2\nRoom # 2,Apt #4", "Hall-'Room # 2', 'Room # 2'-'Apt #4'");
    holds("web-1,db-1\nweb-2,db-1", "'web-1'-'db-1', 'web-2'-'db-1'");
    holds("from,to\n\"NA\",ZA", "NA-ZA");
    assert_eq!(graphs("g.csv", "a-b,c-d", ""), "[graph(\"'a-b'-'c-d'\")]");
}

#[test]
fn each_doubt_has_a_remedy_that_works() {
    for (text, doubt, remedy, edges) in [
        ("Person,Friend\nann,bob\nbob,cy", "a header or an edge", "\"header\"", "ann-bob, bob-cy"),
        ("ann,bob\ncy,dan", "a header or an edge", "\"no header\"", "ann-bob, cy-dan"),
        ("0,1\n10,20\n20,30", "a header or an edge", "\"header\"", "10-20, 20-30"),
        ("0,1\n0,1\n1,2", "a header or an edge", "\"header\"", "0-1, 1-2"),
        ("x,y\na,b\nb,c", "a header or an edge", "\"header\"", "a-b, b-c"),
        ("source,target\nsource,a", "a header or an edge", "\"header\"", "source-a"),
        ("0,10,20\n1,20,30", "its first two cells, or between others", "[0, 1]", "0-10, 1-20"),
        ("3 2\n1 2\n1 3", "the size of the graph", "[0, 1]", "3-2, 1-2, 1-3"),
        ("Roads\na,b", "a remark", "[0, 1]", "Roads, a-b"),
        ("Doe, J;Roe, R\nRoe, R;Poe, E", "parted by", "\";\"", "'Doe, J'-'Roe, R', 'Roe, R'-'Poe, E'"),
        ("a-b, b-c\nc-d, d-e", "edges, or names with dashes", "\"notation\"", "a-b, b-c, c-d, d-e"),
        ("a-1,b-1\na-2,b-2", "edges, or names with dashes", "\"csv\"", "'a-1'-'b-1', 'a-2'-'b-2'"),
    ] {
        all_refused(&[(text, doubt), (text, remedy)]);
        holds_with(text, remedy, edges);
    }
    holds_with("no,Person,Friend\n1,ann,bob", "['friend', 'Person'], 'directed'", "bob->ann");
    holds_with("0,10,20\n1,20,30", "[1, 2]", "10-20, 20-30");
}

#[test]
fn what_may_be_another_graph_is_refused() {
    all_refused(&[
        ("a b c\nb a c\nc a b", "line 1: \"a b c\" may be an edge between"),
        ("0 1 2\n1 0 2\n2 0 1", "between others"),
        ("from,to\n# 1,Hall\nHall,Den", "a comment or an edge"),
        ("from,to\n% Arabica,Costa\nCosta,Nero", "a comment or an edge"),
        ("edge(1,2).\nedge(2,3).", "an edge written in another way"),
        ("010\n101\n010", "adjacency matrix"),
        ("edge,p,q\n1,10,20\n2,20,30", "line 2"),
        ("ann,30,bob\nbob,31,cy", "between others"),
        ("New York Oslo\nNew York Rome", "between others"),
        ("from,to\na,b\n,c", "line 3: the first vertex is missing"),
        ("from,to\nParis, TX,Dallas", "line 2: \"Paris, TX,Dallas\" may be in other columns"),
        ("from,to\na,b\n#c,d", "line 3: \"#c,d\" may be a comment or an edge"),
        ("a,b\nb,c # the last", "with a comment"),
        ("a,b\n\"b,c\nc,d", "line 2: this quote is never closed"),
        ("a,b\n\"b,c\n\"c,d", "line 2: this quote is never closed"),
        ("a - b\nb - c\nc -", "line 3: \"c -\" is no edge or vertex"),
        ("a\tb\nb c\nc\ta", "line 2: \"b c\" may be a remark"),
        ("from,to\na,b\n\nSource: an atlas,", "line 4"),
        ("from,to\na,b\nTotal,1", "line 3"),
        ("(1, 2)\n(2, 3)", "an edge written in another way"),
        ("a-b 3\nb-c 4", "an edge written in another way"),
        ("4\n1 2\n2 3", "the size"),
        ("1,2\n#N/A,3", "line 2: \"#N/A,3\" may be an edge, or have a value missing"),
        ("from,to\na,NA", "a value missing"),
        ("a\0,\0b\0", "no text"),
        ("", "line 1: there are no edges or vertices"),
    ]);
}

#[test]
fn bad_arguments_are_refused() {
    for (arguments, cause) in [
        ("'cvs'", "no option"),
        ("'dot', 'csv'", "second option"),
        ("'dot', [0, 1]", "only an edge list"),
        ("[0]", "a list of two"),
        ("[1, 1]", "two columns"),
        ("['from', 'too']", "does not head"),
        ("[0, 2**63]", "second vertex is missing"),
    ] {
        let message = graphs("g", "from,to\na,b", arguments);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

/// Tables as pandas and R write them: whatever is read has the edges that were written.
#[test]
fn a_written_table_is_never_read_as_another_graph() {
    let mut rng = fastrand::Rng::with_seed(1);
    let namings =
        ["1 2 3 4 5", "10 20 30 40 50", "a b c d e", "ann bob cy dan eve", "w-1 w-2 w-3 w-4 w-5", "#1 #2 #3 #4 #5"];
    for _ in 0..500 {
        let mut names = rng.choice(namings).unwrap().split(' ').collect_vec();
        rng.shuffle(&mut names);
        let edges = (1..rng.usize(3..6)).map(|to| [names[rng.usize(..to)], names[to]]).collect_vec();
        let (header, sign) =
            (rng.choice(["source,target", "From,To", "Person,Friend"]).unwrap(), rng.choice([",", ";", "\t"]).unwrap());
        let (corner, weight) = (rng.choice([None, Some(""), Some("id")]).unwrap(), rng.bool().then_some("weight"));
        let mut text = corner.into_iter().chain(header.split(',')).chain(weight).join(sign);
        for (number, ends) in edges.iter().enumerate() {
            let (number, amount) = (number.to_string(), rng.u8(1..6).to_string());
            text += &format!(
                "\n{}",
                corner.map(|_| &*number).into_iter().chain(*ends).chain(weight.map(|_| &*amount)).join(sign)
            );
        }
        let expected = edges.iter().map(|[from, to]| format!("{from}-{to}")).join(", ");
        let unquoted = |arguments: &str| graphs("g.csv", &text, arguments).replace('\'', "");
        let (found, expected) = (unquoted(""), format!("[graph(\"{expected}\")]"));
        assert!(found == expected || header.starts_with('P') && found.contains(" may be "), "{text}: {found}");
        assert_eq!(unquoted(&format!("{:?}", header.split(',').collect_vec())), expected, "{text}");
    }
}
