-- The responses of a live scan, by the time that they took.
SELECT url, round(seconds, 3) AS seconds, status, size FROM urls WHERE urls.seconds IS NOT NULL ORDER BY urls.seconds DESC, url
