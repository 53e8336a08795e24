-- A property that Google requires of a type of structured data, by the feature guides of Google Search Central.
CREATE TABLE required_properties AS
-- The guides are under developers.google.com/search/docs/appearance/structured-data/.
-- All rows but those of Event and LocalBusiness agree with @adobe/structured-data-validator 1.7, which also checks further ones.
SELECT
    type,  -- The schema.org type.
    each_of,  -- The property whose every value needs it, or NULL if the node itself does.
    any_of,  -- The properties of which one will do.
    concat_ws('.', each_of, any_of[1]) AS property,  -- Its name in findings.
    unless,  -- `last` if the last value of a list may lack it, or `nested` if a node that another holds may.
    guide  -- The guide that requires it.
FROM (VALUES
    ('Product', NULL, ['name'], NULL, 'product-snippet'),
    ('Product', NULL, ['offers', 'review', 'aggregateRating'], NULL, 'product-snippet'),
    ('Product', 'offers', ['price', 'lowPrice', 'priceSpecification.price', 'priceSpecification[0].price'], NULL, 'product-snippet'),
    ('BreadcrumbList', NULL, ['itemListElement'], NULL, 'breadcrumb'),
    ('BreadcrumbList', 'itemListElement', ['position'], NULL, 'breadcrumb'),
    ('BreadcrumbList', 'itemListElement', ['name', 'item.name'], NULL, 'breadcrumb'),
    ('BreadcrumbList', 'itemListElement', ['item'], 'last', 'breadcrumb'),
    ('Recipe', NULL, ['name'], NULL, 'recipe'),
    ('Recipe', NULL, ['image'], NULL, 'recipe'),
    ('JobPosting', NULL, ['title'], NULL, 'job-posting'),
    ('JobPosting', NULL, ['description'], NULL, 'job-posting'),
    ('JobPosting', NULL, ['datePosted'], NULL, 'job-posting'),
    ('JobPosting', NULL, ['hiringOrganization'], NULL, 'job-posting'),
    ('JobPosting', NULL, ['jobLocation', 'applicantLocationRequirements'], NULL, 'job-posting'),
    ('VideoObject', NULL, ['name'], NULL, 'video'),
    ('VideoObject', NULL, ['thumbnailUrl'], NULL, 'video'),
    ('VideoObject', NULL, ['uploadDate'], NULL, 'video'),
    ('Review', NULL, ['author'], NULL, 'review-snippet'),
    ('Review', NULL, ['reviewRating'], NULL, 'review-snippet'),
    ('Review', NULL, ['itemReviewed'], 'nested', 'review-snippet'),
    ('Event', NULL, ['name'], NULL, 'event'),
    ('Event', NULL, ['startDate'], NULL, 'event'),
    ('Event', NULL, ['location'], NULL, 'event'),
    ('LocalBusiness', NULL, ['name'], NULL, 'local-business'),
    ('LocalBusiness', NULL, ['address'], NULL, 'local-business')
) AS required(type, each_of, any_of, unless, guide)
