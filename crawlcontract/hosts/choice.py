"""The hosts, and their redirect formats, by name."""

from crawlcontract.hosts import cloudflare, netlify, nginx, static, vercel
from crawlcontract.hosts.host import Host
from crawlcontract.hosts.redirect_format import REDIRECTS_FILE

HOSTS: dict[str, type[Host]] = {
    "generic": netlify.Generic,
    "nginx": nginx.Nginx,
    "github-pages": static.GitHubPages,
    "netlify": netlify.Netlify,
    "cloudflare-pages": cloudflare.CloudflarePages,
    "cloudflare-workers": cloudflare.CloudflareWorkers,
    "vercel": vercel.Vercel,
}
REDIRECT_FORMATS = {
    "netlify": REDIRECTS_FILE,
    "cloudflare": cloudflare.REDIRECTS,
    "vercel": vercel.REDIRECTS,
    "nginx": nginx.REDIRECTS,
}
