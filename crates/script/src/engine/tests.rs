use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use super::*;

fn run_for(engine: &Engine, source: &str, limit: Duration) -> Result<Value, Error> {
    let lookup = |name: &str| {
        let value = [("price", "$1,234.50"), ("pin", "7731"), ("flag", "false")]
            .into_iter()
            .find(|own| own.0 == name)?
            .1;
        Some(Variable { value: value.into(), is_secret: name == "pin" })
    };
    engine.evaluate(source, Box::new(lookup), limit, &AtomicBool::new(false))
}

fn run(engine: &Engine, source: &str) -> Result<Value, Error> {
    run_for(engine, source, Duration::from_secs(60))
}

fn engine() -> Engine {
    Engine::new(AllowedHosts::default()).unwrap()
}

#[test]
fn values_are_computed_from_variables_and_kept_in_output() {
    let engine = engine();
    for (source, text) in [
        ("(2 * number(price)).toFixed(2)", Some("2469.00")),
        (
            "[number('−1.234,5 €'), number('1,234'), number('0.125 kg'), number('-$5')].join(' ')",
            Some("-1234.5 1234 0.125 -5"),
        ),
        ("const a = 2; output.twice = (b) => a * b; a", Some("2")),
        ("const a = 3; output.twice(a)", Some("6")),
        ("(async () => await 5)()", Some("5")),
        (
            "/^\\w+ \\w+ [\\w.]+@example.com \\d{4}$/.test(`${random.name()} ${random.email()} ${random.digits(4)}`)",
            Some("true"),
        ),
        ("price * 2", None),
        ("nothing", None),
        ("({})", None),
    ] {
        assert_eq!(run(&engine, source).unwrap().text.as_deref(), text, "{source}");
    }
    assert!(!run(&engine, "flag").unwrap().is_true && run(&engine, "price").unwrap().is_true);
    assert_eq!(run(&engine, "prise != 5").unwrap().unknown_name.unwrap(), "prise");
    for (source, says) in [
        ("number('2 of 3')", "one number"),
        ("\nthrow 'no'", "no"),
        ("1;\nnull.a", "line 2"),
        ("total = 1", "output"),
    ] {
        assert!(run(&engine, source).unwrap_err().to_string().contains(says), "{source}");
    }
}

#[test]
fn what_is_computed_from_a_secret_is_one() {
    let engine = engine();
    for (source, is_secret) in [
        ("output.plain = 'a'; output.user = { name: 'ada' }; price", false),
        ("[...pin].reverse().join('')", true),
        ("output.code = pin.slice(1); 0", true),
        ("output.code + 1", true),
        ("Object.values(output).length", true),
        ("output.plain", false),
        ("output.code = 'b'; output.code", false),
    ] {
        assert_eq!(run(&engine, source).unwrap().is_secret, is_secret, "{source}");
    }
    let engine = self::engine();
    run(
        &engine,
        "let kept; output.keep = (value) => kept = value; output.give = () => kept; console.log('a', 1)",
    )
    .unwrap();
    run(&engine, "output.keep(pin * 2); console.log(pin * 2)").unwrap();
    assert!(run(&engine, "output.give()").unwrap().is_secret);
    assert_eq!(engine.take_log(), ["a 1", "•••"]);
    assert!(!run(&engine, "throw new Error(pin * 2)").unwrap_err().to_string().contains("15462"));
}

#[test]
fn a_script_is_held_to_its_limits_and_has_no_way_out() {
    let brief = Duration::from_millis(50);
    for endless in [
        "for (;;) try { for (;;); } catch {}",
        "(async () => { for (;;) await 0; })()",
        "const f = () => Promise.resolve().then(f).catch(f); f(); 0",
        "/(a+)+$/.test('a'.repeat(60) + '!')",
    ] {
        assert_eq!(run_for(&engine(), endless, brief).unwrap_err(), Error::OutOfTime(brief), "{endless}");
    }
    assert_eq!(
        run(&engine(), "const all = []; for (;;) all.push(new Uint8Array(1e7))").unwrap_err(),
        Error::OutOfMemory
    );
    assert!(run(&engine(), "const f = () => 1 + f(); f()").unwrap_err().to_string().contains("stack"));
    assert!(run(&engine(), "import('os')").is_err() && run(&engine(), "new Promise(() => {})").is_err());
    let names = run(&engine(), "[require, process, std, os, fetch].every((one) => one === undefined)");
    assert!(names.unwrap().is_true);
    let stopped =
        engine().evaluate("for (;;);", Box::new(|_| None), Duration::from_secs(60), &AtomicBool::new(true));
    assert_eq!(stopped.unwrap_err(), Error::Stopped);
}

#[test]
fn a_request_goes_only_to_an_allowed_host_and_follows_no_redirect() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap().to_string();
    let source = format!(
        "const reply = http.post('http://{address}/users', {{ headers: {{ 'X-Key': 7 }} }}); reply.status + json(reply.body).name"
    );
    assert!(run(&engine(), &source).unwrap_err().to_string().contains("--allow-host 127.0.0.1"));
    let refused = run(&engine(), &format!("pin; {source}")).unwrap_err();
    assert!(refused.to_string().contains("--allow-host"), "{refused}");

    let reply = format!(
        "HTTP/1.1 302 Found\r\nLocation: http://{address}/next\r\nContent-Length: 14\r\n\r\n{{\"name\":\"ada\"}}"
    );
    let served = std::thread::spawn(move || {
        let (mut client, _) = server.accept().unwrap();
        let head = Vec::from_iter(
            BufReader::new(&client).lines().map_while(Result::ok).take_while(|line| !line.is_empty()),
        );
        client.write_all(reply.as_bytes()).unwrap();
        (head, client)
    });
    assert_eq!(
        run(&Engine::new(AllowedHosts(vec![address])).unwrap(), &source).unwrap().text.unwrap(),
        "302ada"
    );
    let (head, _) = served.join().unwrap();
    assert!(head[0].starts_with("POST /users") && head.contains(&"x-key: 7".into()), "{head:?}");
}
