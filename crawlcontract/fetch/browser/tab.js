// Runs in each page before its own scripts, and lets tab.py ask how the page is doing.
(() => {
    for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport", "SharedWorker"]) {
        delete window[name];
    }
    window.open = () => null;

    const CHROME = "nav, header, footer, aside";
    const FOR_CRAWLERS = "a[href], link[rel~=canonical i], link[hreflang], meta[name*=bot i]";
    const all = selector => [...document.querySelectorAll(selector)];
    const hasContent = selector => all(selector).some(one => !one.closest(CHROME));
    const hasControls = () => hasContent("canvas, video, audio, input, textarea, select");

    function mainText() {
        const main = document.querySelector("main:not([hidden]), [role=main]");
        if (main) return main.innerText ?? "";
        // A landing page may have all its words in the header.
        return all("nav, footer, aside")
            .reduce((text, one) => text.replace(one.innerText, " "), document.body?.innerText ?? "");
    }

    // Only a value that the page never had is a change, so a carousel or a blinking title is none.
    const seen = new Set();
    let mutated = performance.now(), changed = mutated;
    new MutationObserver(() => mutated = performance.now()).observe(document, {
        subtree: true, childList: true, attributeFilter: ["href", "src", "id", "rel", "content"],
    });
    function noteChanges() {
        const before = seen.size;
        seen.add(document.title);
        for (const one of all(FOR_CRAWLERS)) {
            seen.add(`${one.localName} ${one.getAttribute("href") ?? one.getAttribute("content")}`);
        }
        if (seen.size > before) changed = mutated;
    }
    // The page is not asked while it loads. A change that was noted late would be dated by its latest animation.
    setInterval(noteChanges, 500);

    // React shows a lazy component only 300 or 500 ms after its placeholder.
    let shortTimerDue = 0, longTimerDue = 0;
    window.setTimeout = new Proxy(setTimeout, {apply(start, self, values) {
        const due = performance.now() + Number(values[1]) + 50;
        if (values[1] <= 500) shortTimerDue = Math.max(shortTimerDue, due);
        if (values[1] <= 5000) longTimerDue = Math.max(longTimerDue, due);
        return start.apply(window, values);
    }});

    const whenIdle = requestIdleCallback.bind(window);
    const shadowRoots = node => [...node.querySelectorAll("*")]
        .flatMap(one => one.shadowRoot ? [one.shadowRoot, ...shadowRoots(one.shadowRoot)] : []);

    window.crawlcontract = {
        async activity(mostBusySeconds) {
            // Scripts may work for seconds and change nothing, as in hydration. Some are never idle.
            await new Promise(resolve => whenIdle(resolve, {timeout: 1000 * mostBusySeconds}));
            noteChanges();
            const now = performance.now();
            return {
                still_seconds: (now - changed) / 1000,
                is_moving: now - mutated < 250 || now < shortTimerDue,
                has_long_timer: now < longTimerDue,
                is_loaded: document.readyState == "complete",
                is_bare: !document.querySelector("a[href], h1, h2, h3") && !hasControls(),
                has_few_words: mainText().trim().split(/\s+/, 10).length < 10,
            };
        },
        appearance: () => ({
            has_controls: hasControls(),
            has_visuals: hasContent("img, svg, iframe, frame, embed, object, button")
                || all("html, body, body *").slice(0, 100).some(one => getComputedStyle(one).backgroundImage != "none"),
            // Whole words only, since a secret that is cut in two could not be redacted.
            opening_words: mainText().trim().split(/\s+/, 60).filter(word => word.length < 200).join(" "),
        }),
        namedScripts: () => all("script[src], link[rel~=modulepreload], link[rel~=preload][as=script]")
            .map(one => one.src || one.href),
        html() {
            const root = document.documentElement;
            const tag = root.cloneNode().outerHTML.slice(0, -"</html>".length);
            return "<!doctype html>" + tag + root.getHTML({shadowRoots: shadowRoots(document)});
        },
    };
})();
