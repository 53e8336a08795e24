// Answers requests by the hosts' own routing code, offline. It reads cases as JSON and prints the answers.
// For Netlify and Vercel the rule matching is the maker's, and the lookup of files is left to the caller.
import { readFileSync, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const ORIGIN = "https://example.com";
const modules = join(process.argv[2], "node_modules");
const require = createRequire(join(modules, "caller.js"));
const load = (path) => import(pathToFileURL(join(modules, path)));
const print = console.log;
console.log = console.error = console.warn = () => {};
const quiet = new Proxy({}, { get: () => () => {} });

function described(response, path) {
  const location = response.headers.get("location");
  return {
    status: response.status,
    location: location && new URL(location, ORIGIN + path).href,
    robots: response.headers.get("x-robots-tag"),
  };
}

async function pages({ root, paths }) {
  const { Request } = require("miniflare");
  const stop = new AbortController();
  const fetch = await require("wrangler").unstable_generateASSETSBinding({ directory: root, log: quiet, signal: stop.signal });
  const answers = [];
  for (const path of paths) answers.push(described(await fetch(new Request(ORIGIN + path)), path));
  stop.abort();
  return answers;
}

async function workers({ root, paths }) {
  const { Miniflare, convertV4MiniflareOptions } = require("miniflare");
  const { assets } = JSON.parse(readFileSync(join(root, "wrangler.json"), "utf8"));
  const server = new Miniflare(convertV4MiniflareOptions({
    cf: false,
    modules: true,
    script: "export default { fetch: () => new Response(null, { status: 404 }) }",
    assets: { directory: root, assetConfig: assets },
  }));
  const answers = [];
  for (const path of paths) {
    const response = await server.dispatchFetch(ORIGIN + path, { redirect: "manual" });
    await response.arrayBuffer();
    answers.push(described(response, path));
  }
  await server.dispose();
  return answers;
}

async function vercel({ root, paths }) {
  const { routes, error } = require("@vercel/routing-utils").getTransformedRoutes(
    JSON.parse(readFileSync(join(root, "vercel.json"), "utf8")),
  );
  if (error) return null;
  const applies = ({ type, value }) => type === "host" && new RegExp(`^(?:${value})$`).test("example.com");
  return paths.map((path) => {
    const url = new URL(ORIGIN + path);
    const answer = { rewrites: [], robots: null };
    let isAfterFiles = false;
    for (const route of routes ?? []) {
      isAfterFiles ||= route.handle === "filesystem";
      const match = route.src && new RegExp(route.src).exec(url.pathname);
      if (!match || !(route.has ?? []).every(applies) || (route.missing ?? []).some(applies)) continue;
      const fill = (text) => text.replace(/\$(\d+)/g, (_, number) => match[number] ?? "");
      if (route.status) {
        const target = new URL(fill(route.headers.Location).replace(/^\/+/, "/"), url);
        target.search ||= url.search;
        return { status: route.status, location: target.href };
      }
      for (const [name, value] of Object.entries(route.headers ?? {})) {
        if (name.toLowerCase() === "x-robots-tag") answer.robots = fill(value);
      }
      if (route.dest && isAfterFiles) answer.rewrites.push(fill(route.dest));
    }
    return answer;
  });
}

async function netlify({ root, paths }) {
  const toml = existsSync(join(root, "netlify.toml")) ? join(root, "netlify.toml") : undefined;
  const { parseAllRedirects } = await load("@netlify/redirect-parser/lib/index.js");
  const { parseAllHeaders } = await load("@netlify/headers-parser/lib/index.js");
  const shared = { netlifyConfigPath: toml, minimal: false };
  const { redirects } = await parseAllRedirects({ ...shared, redirectsFiles: [join(root, "_redirects")], configRedirects: [] });
  const { headers } = await parseAllHeaders({ ...shared, headersFiles: [join(root, "_headers")], configHeaders: [] });
  const rules = redirects.map(({ from, query, signed, ...rest }) => ({ ...rest, origin: from, params: query }));
  const matcher = await require("netlify-redirector").parseJSON(JSON.stringify(rules), {});
  return paths.map((path) => {
    const url = new URL(ORIGIN + path);
    const request = { scheme: "https", host: url.host, path: url.pathname, query: url.search.slice(1) };
    const match = matcher.match({ ...request, headers: {}, cookieValues: {}, getHeader: () => "", getCookie: () => "" });
    const robots = headers
      .filter((rule) => rule.forRegExp.test(url.pathname))
      .flatMap((rule) => Object.entries(rule.values).filter(([name]) => name.toLowerCase() === "x-robots-tag"));
    return {
      rule: match?.to ? { status: match.status, to: match.to, force: match.force } : null,
      robots: robots.map(([, value]) => value).join(", ") || null,
    };
  });
}

const hosts = { "cloudflare-pages": pages, "cloudflare-workers": workers, vercel, netlify };
const answers = [];
for (const one of JSON.parse(readFileSync(0, "utf8"))) answers.push(await hosts[one.host](one));
process.stdout.write(JSON.stringify(answers), () => process.exit(0));
