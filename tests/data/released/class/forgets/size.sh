#!/bin/sh
if [ "$1" -gt 10 ]; then echo large; else echo small; fi
