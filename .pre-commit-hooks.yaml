- id: crawlcontract-markdown
  name: crawlcontract markdown
  description: Checks the links, images and anchors of Markdown files, as GitHub shows them.
  entry: crawlcontract markdown
  language: python
  language_version: python3.15
  types: [markdown]
  require_serial: true
