-- Where the entry ends, if that is no page.
SELECT final.url, if(entry.final_outcome = 'loop', 'redirects in a loop', final.answer) AS answer
FROM scan JOIN urls entry ON entry.url = entry_url JOIN urls final ON final.url = entry.final_url
WHERE entry_page IS NULL
