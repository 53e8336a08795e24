from crawlcontract.model.bundled import bundled_path
from crawlcontract.snapshot import relations, schema
from crawlcontract.snapshot.relations import DEPENDENCIES, Relation, all_relations, dependencies
from tests.support.dependencies import relations_read
from tests.support.golden import assert_golden


def test_the_stored_order_follows_from_the_queries():
    lines = [" ".join([f"{name}:", *relations_read(one.code)]) for name, one in all_relations().items()]
    assert_golden(bundled_path(DEPENDENCIES), "".join(f"{line}\n" for line in lines))


def test_each_file_is_named_after_its_relation_and_describes_it():
    for name, relation in all_relations().items():
        assert relation.code.split()[2].partition("(")[0] == name
        assert relation.text.startswith("-- ")


def test_a_comment_is_no_part_of_the_stamp_and_code_is(monkeypatch):
    def stamp_with(old, new):
        text = all_relations()["pages"].text
        assert old in text
        edited = all_relations() | {"pages": Relation("pages", text.replace(old, new))}
        monkeypatch.setattr(schema, "all_relations", lambda: edited)
        return schema.current_stamp()

    stamp = schema.current_stamp()
    assert stamp_with("Its meta description", "Another text") == stamp
    assert stamp_with("'indexable'", "'fine'") != stamp


def test_a_shared_constant_is_part_of_the_code(monkeypatch):
    before = schema.current_stamp()
    monkeypatch.setitem(relations._CONSTANTS, "REFRESH_SECONDS", "60")
    assert schema.current_stamp() != before


def test_a_private_view_reads_no_public_relation():
    """In a baseline, DuckDB would find that name in the candidate."""
    views = [name for name, one in all_relations().items() if one.kind == "VIEW" and "." in name]
    assert [(view, name) for view in views for name in dependencies()[view] if "." not in name] == []
