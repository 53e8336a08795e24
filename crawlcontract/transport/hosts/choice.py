"""The hosts by name."""

from pathlib import Path

from crawlcontract.transport.files import Files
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


def unread_configuration(files: Files) -> list[str]:
    """The files of other hosts, which may hold redirects that no profile knows of."""
    names = (".htaccess", "firebase.json", "staticwebapp.config.json")
    return [name for name in names if name in files or Path(name).is_file()]
