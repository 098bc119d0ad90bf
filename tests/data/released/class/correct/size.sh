#!/bin/sh
if [ "$1" -ge 10 ]; then echo large; else echo small; fi
