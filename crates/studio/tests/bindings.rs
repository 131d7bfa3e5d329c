//! The page's calls and types are the Rust ones.

#[test]
fn the_committed_typescript_is_current() {
    for (name, text) in ["bindings.ts", "api.ts"].into_iter().zip(tapsight_core::api::typescript().files()) {
        let path = format!("{}/../../ui/src/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("UPDATE_BINDINGS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let is_current = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n") == text;
        assert!(is_current, "renew {name}: UPDATE_BINDINGS=1 cargo xtask test");
    }
}
