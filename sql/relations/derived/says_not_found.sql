-- Whether a title or a heading says that its page was not found, and nothing else.
CREATE MACRO derived.says_not_found(text) AS
regexp_full_match(
    -- Without an apology before it, and without the status code on either side.
    regexp_replace(lower(text), '^\PL*?((oops|whoops|sorry)\PL+)*((http )?(error )?404( error)?\PL*)?|\PL*((error )?404\PL*)?$', '', 'g'),
    '(the |this |that )?((page|file|document|article|content|resource) )?(you (are|were) looking for )?'
        || '((was |is )?not found|(cannot|can.t|could not|couldn.t) be found|does(n.t| not) exist)'
        || '|we (can.t|cannot|could not|couldn.t) find (that|this|the) page.*'
        || '|(seite )?nicht gefunden|page (introuvable|non trouvée)|página (no|não) encontrada|pagina (non trovata|niet gevonden)'
        || '|страница не найдена|ページが見つかりません(でした)?|页面(未找到|不存在)'
)
OR regexp_full_match(lower(text), '\W*(http )?(error )?404( error)?\W*')
