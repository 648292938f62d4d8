//! Files in and out of the browser.

use js_sys::{Array, Promise};
use leptos::prelude::document;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, FileReader, HtmlAnchorElement, Url};

/// Decodes as the browser does: by the byte order mark, or else as UTF-8.
pub async fn read_text(file: &File) -> Option<String> {
    let reader = FileReader::new().ok()?;
    let finished = Promise::new(&mut |resolve, _| reader.set_onloadend(Some(&resolve)));
    reader.read_as_text(file).ok()?;
    JsFuture::from(finished).await.ok()?;
    reader.result().ok()?.as_string()
}

/// A link that saves `text` as a file. It needs no Rust code to run when it is clicked.
pub fn download_link(name: &str, text: &str) -> Result<HtmlAnchorElement, JsValue> {
    // With this type a browser saves the bytes under the given name, and never shows them as a page of this site.
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&Url::create_object_url_with_blob(&blob)?);
    link.set_download(name);
    Ok(link)
}

pub fn download(name: &str, text: &str) -> Result<(), JsValue> {
    let link = download_link(name, text)?;
    link.click();
    leptos::prelude::set_timeout(
        move || drop(Url::revoke_object_url(&link.href())),
        std::time::Duration::from_secs(60),
    );
    Ok(())
}
