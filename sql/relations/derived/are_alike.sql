-- Whether two layouts are one template: most marks of the smaller are the other's too, and that is at most twice as large.
CREATE MACRO derived.are_alike(a, b) AS
len(list_intersect(a, b)) >= greatest(0.8 * least(len(a), len(b)), 0.5 * greatest(len(a), len(b)))
