#!/usr/bin/env bash
# Lints and type-checks the page's scripts, but for those in older_scripts.txt, against the server's own schemas.
set -euo pipefail
cd "$(dirname "$0")/../.."
npm install --silent --no-package-lock --no-audit --no-fund
npx eslint
uv run python -m controller.api.web.page_schema build/schemas
npx json2ts --input 'build/schemas/*.json' --output build/types --no-additionalProperties --maxItems=-1
# tsc reports on whatever a script imports too, so it always has something to say.
report=$(npx tsc --checkJs) || true
grep -q 'error TS' <<<"$report"
! grep 'error TS' <<<"$report" | grep -vFf tests/console/older_scripts.txt
