format: 1
name: kiosk
title: Kiosk
description: README.md

references: [../../reference/kiosk/c, ../../reference/kiosk/python, ../../reference/kiosk/java]
starters: [starter]
samples: ../../samples/kiosk/verdicts.yaml

suites: [testL1.yaml, testL2.yaml, review.yaml]
