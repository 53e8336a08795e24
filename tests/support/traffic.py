"""Lines of an access log."""

BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
GOOGLEBOT = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"


def logged(target, agent=BROWSER, status=200, time="30/Dec/2026:10:00:00 +0000", method="GET", host=None):
    line = f'203.0.113.7 - - [{time}] "{method} {target} HTTP/1.1" {status} 512 "-" "{agent}"\n'
    return f"{host} {line}" if host else line
