name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npx -y deno@2.9.6 task release
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/release/*
        env:
          GH_TOKEN: ${{ github.token }}
