"""Looking into a page's two stores from a test. Keys are as in a backup."""

# Calls `use` with the rows' store, and resolves to its request's result. It never makes the database itself.
WITH_ROWS = """(mode, use) => new Promise((resolve, reject) => {
  const opening = indexedDB.open("blockdrop");
  opening.onupgradeneeded = () => opening.transaction.abort();
  opening.onerror = (event) => resolve([], event.preventDefault());
  opening.onsuccess = () => {
    const transaction = opening.result.transaction("rows", mode);
    const request = use(transaction.objectStore("rows"));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
    opening.result.close();
  };
})"""


def stored_in_database(page):
    rows = page.evaluate(f"() => ({WITH_ROWS})('readonly', (rows) => rows.getAll())")
    return {row["key"]: row["text"] for row in rows}


def stored_in_small_store(page):
    items = page.evaluate("({ ...localStorage })")
    return {key.removeprefix("blockdrop:"): text for key, text in items.items()}


def stored(page):
    return stored_in_small_store(page) | stored_in_database(page)


def forget_everything(page):
    """As if from another tab. Each look at the database queues behind what the page has asked of it."""
    page.evaluate(
        f"""async () => {{
            const withRows = {WITH_ROWS};
            dispatchEvent(new Event("blur")); // so that a game under way is not saved again on leaving
            localStorage.clear();
            for (let turn = 0; turn < 3; turn++) await withRows("readwrite", (rows) => rows.clear());
            dispatchEvent(new StorageEvent("storage"));
            await withRows("readwrite", (rows) => rows.count());
        }}"""
    )
