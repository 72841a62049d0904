# Tests every change, and publishes dist/ from main once it has passed.
# In the repository's settings, set Pages > Source to "GitHub Actions" first.
name: Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-24.04
    # The system whose Emscripten the tests are run with. The scripts install that by themselves.
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      # The checkout belongs to another user than the container's, and the test of the package runs git in it.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # ruff, mypy, Triton and NVIDIA's tools come from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: npm run lint
      # It builds dist/, so what is published is what was tested.
      - run: npm test
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  deploy:
    needs: test
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
