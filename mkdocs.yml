site_name: tabletop-rules
strict: true
use_directory_urls: false
hooks: [tools/manual.py]
watch: [README.md, CHANGELOG.md, src]

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default }
    - { media: "(prefers-color-scheme: dark)", scheme: slate }

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

not_in_nav: |
  /files/

nav:
  - index.md
  - concepts.md
  - Play: [browser.md, command-line.md, black-cat.md, blame-the-cat.md, rulings.md]
  - Write games:
      [write-a-game.md, write-a-variant.md, checking.md, declaring.md, words.md, pictures.md, languages.md]
  - Build apps:
      [embedding.md, live.md, rooms.md, hosting.md, running-a-host.md, browser-messages.md, records.md]
  - Train agents: [bots.md, adapters.md, language-models.md]
  - Evidence: [verification.md, performance.md, conformance/index.md]
  - Reference: [api.md, CHANGELOG.md, architecture.md]

markdown_extensions:
  - md_in_html
  - pymdownx.highlight
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions:
              - griffe_sphinx # It reads the comments that begin with `#:`.
              - tools/reference.py
            filters: public
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: true
            show_labels: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
