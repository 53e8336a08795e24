"""The hosts by name."""

from crawlcontract.transport.hosts.cloudflare import CloudflarePages, CloudflareWorkers
from crawlcontract.transport.hosts.host import Host
from crawlcontract.transport.hosts.netlify import Generic, Netlify
from crawlcontract.transport.hosts.static import GitHubPages, Nginx
from crawlcontract.transport.hosts.vercel import Vercel

HOSTS: dict[str, type[Host]] = {
    "generic": Generic,
    "nginx": Nginx,
    "github-pages": GitHubPages,
    "netlify": Netlify,
    "cloudflare-pages": CloudflarePages,
    "cloudflare-workers": CloudflareWorkers,
    "vercel": Vercel,
}
