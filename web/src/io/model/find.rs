//! Looks for a model server with GET requests alone, and gathers the signs of why there is none.

use confidence_core::model::{
    Address, ModelError,
    catalog::{Catalog, LISTING_WAIT, LISTINGS},
    help::{Signs, Trouble, Visitor},
};
use js_sys::{Object, Reflect};
use leptos::prelude::window;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{PermissionState, PermissionStatus};

use super::exchange::{Exchange, is_listening};

pub fn visitor() -> Visitor {
    Visitor { origin: window().origin(), user_agent: window().navigator().user_agent().unwrap_or_default() }
}

/// This machine's, in bytes. Only Chromium tells, and it may say 8 GB for anything from there up.
pub fn memory() -> Option<u64> {
    let gigabytes = Reflect::get(&window().navigator(), &"deviceMemory".into()).ok()?.as_f64()?;
    (gigabytes != 8.0).then_some((gigabytes * f64::from(1 << 30)) as u64)
}

pub async fn catalog(address: &Address) -> Result<Catalog, Trouble> {
    let [first, second] = LISTINGS;
    let mut found = listing(address, first).await;
    let listening = match found {
        Err(ModelError::Unreachable) => is_listening(&address.join(first), LISTING_WAIT).await,
        Err(ModelError::Stalled) => false,
        _ => true,
    };
    if listening && found == Err(ModelError::Unreachable) {
        // It may have started between the two requests.
        found = listing(address, first).await;
    }
    if listening && matches!(found, Err(ModelError::Unreachable | ModelError::NotAModelServer)) {
        found = listing(address, second).await;
    }
    match found {
        Ok(catalog) => Ok(catalog),
        Err(ModelError::Forbidden) => Err(Trouble::NeedsKey),
        Err(ModelError::Busy) => Err(Trouble::Starting),
        Err(ModelError::Unreachable | ModelError::Stalled) => {
            let signs = Signs { listening, permission_denied: is_permission_denied(address).await };
            Err(visitor().diagnose(address, signs))
        }
        Err(_) => Err(Trouble::NotAModelServer),
    }
}

async fn listing(address: &Address, path: &str) -> Result<Catalog, ModelError> {
    let (status, body) = Exchange::whole(&address.join(path), None, LISTING_WAIT).await?;
    Catalog::parse(address, status, &body)
}

/// Chrome began with one permission for the local network, and then split it in two.
async fn is_permission_denied(address: &Address) -> bool {
    let state = match permission(if address.is_local() { "loopback-network" } else { "local-network" }).await {
        None => permission("local-network-access").await,
        known => known,
    };
    state == Some(PermissionState::Denied)
}

/// Nothing, if the browser has no such permission.
async fn permission(name: &str) -> Option<PermissionState> {
    let query = Object::new();
    Reflect::set(&query, &"name".into(), &name.into()).ok()?;
    let status = JsFuture::from(window().navigator().permissions().ok()?.query(&query).ok()?).await.ok()?;
    Some(status.unchecked_into::<PermissionStatus>().state())
}
