-- An anchor that a link names, and that the HTML of a page on another site lacks. Only --external-anchors looks for them.
CREATE VIEW missing_external_anchors AS
SELECT
    url,  -- The URL that is named, without the fragment.
    fragment,  -- The fragment, without #.
    respelt  -- The one anchor of that page that differs from it only by letter case or punctuation.
FROM derived.absent_anchors JOIN derived.urls ON id = target_id
WHERE meaning = 'missing_elsewhere'
