//! The files of the browser app. A release build holds them; a debug build reads its folders from the source tree.

use std::borrow::Cow;

pub struct Asset {
    pub media_type: &'static str,
    pub bytes: Cow<'static, [u8]>,
}

/// `path` is the path of a URL.
pub fn find(path: &str) -> Option<Asset> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    if !name.split('/').all(is_plain_name) {
        return None;
    }
    let bytes = match name.split_once('/') {
        Some((folder @ ("src" | "styles"), file)) => in_folder(folder, file)?,
        None if name == "index.html" => include_bytes!("../../../web/index.html").into(),
        None if name == "style.css" => include_bytes!("../../../web/style.css").into(),
        _ => return None,
    };
    Some(Asset { media_type: media_type(name), bytes })
}

#[cfg(debug_assertions)]
fn in_folder(folder: &str, file: &str) -> Option<Cow<'static, [u8]>> {
    std::fs::read(format!("{}/web/{folder}/{file}", env!("CARGO_MANIFEST_DIR"))).ok().map(Cow::from)
}

#[cfg(not(debug_assertions))]
fn in_folder(folder: &str, file: &str) -> Option<Cow<'static, [u8]>> {
    use include_dir::{Dir, include_dir};

    static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/src");
    static STYLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/styles");
    let folder = if folder == "src" { &SCRIPTS } else { &STYLES };
    Some(folder.get_file(file)?.contents().into())
}

/// A debug build hands the path to the file system, where `..` or `\` would lead out of the app.
fn is_plain_name(name: &str) -> bool {
    name.starts_with(|first| first != '.')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
