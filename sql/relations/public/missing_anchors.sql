-- An anchor that a link, a redirect or a row of a list names, and that its page lacks.
CREATE VIEW missing_anchors AS
SELECT
    url,  -- The URL that is named, without the fragment.
    fragment,  -- The fragment, without #.
    respelt  -- The one anchor of that page that differs from it only by letter case or punctuation.
FROM derived.absent_anchors JOIN derived.urls ON id = target_id
WHERE meaning = 'missing'
