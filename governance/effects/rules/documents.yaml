# Looking into documents, images, recordings and source trees. Most of these tools can also write, so reads are closed.

exiftool:
  # Any word with `=` or `<` writes: `-TAG=VALUE`, and `-csv=FILE`, which imports.
  style: words
  rules:
    - every_operand:
        re:[^-].*|-(a|b|u|s|S|n|r|j|t|T|X|l|q|ee|json|csv|sort|common|all|ver|list[wfx]?|[gG][0-4]?|time:all|gps:all)
        re:(?i)-(Image(Size|Width|Height)|(Create|Modify)Date|DateTimeOriginal|GPS[a-z]+|Make|Model|Author|Title|Duration)
      roles: {all: list}
      read: show file details
      examples: [exiftool -json photo.jpg, exiftool -s -ImageSize photo.jpg]
  examples:
    unknown: [exiftool -all= photo.jpg, exiftool -Artist=me photo.jpg, exiftool -csv=tags.csv photo.jpg]

identify:
  style: go
  closed: true
  switches: -verbose -ping -quiet
  roles: {all: list}
  rules:
    - no_operand: re:.*[:@|].*
      read: show file details
      examples: [identify -verbose photo.png]

ffprobe:
  style: go
  closed: true
  values: -v|-loglevel -of|-print_format -show_entries -select_streams
  switches: -show_format -show_streams -show_chapters -show_frames -show_packets -hide_banner -count_frames -pretty
  roles: {all: list}
  rules:
    - no_operand: "*:*"
      read: show file details
      examples: [ffprobe -v error -show_streams talk.mp4]

mediainfo, pdffonts, soxi, pngcheck, mimetype:
  closed: true
  switches: -v
  roles: {all: list}
  read: show file details
  examples: [mediainfo talk.mp4]

pdftotext:
  style: go
  values: -f -l -enc
  switches: -layout -raw -q -nopgbrk
  closed: true
  rules:
    - operands: 2
      any_operand: "-"
      read: show a file
      roles: {1: print, 2: write}
      examples: [pdftotext -layout invoice.pdf -]
    - change: convert a document
      roles: {1: print, 2: write}
      examples: [pdftotext invoice.pdf]

tokei, scc:
  style: exact
  closed: true
  values: --exclude --exclude-dir --include-lang --sort
  switches: --by-file --files --json --csv --quiet
  roles: {all: list}
  read: count lines of code
  examples: [tokei --files src]

# It hands the name of an archive to a shell.
cloc:
  style: exact
  values: --exclude-dir --include-lang
  switches: --by-file --json --csv --quiet
  closed: true
  roles: {all: list}
  rules:
    - every_operand: re:[\w./~+-]+
      read: count lines of code
      examples: [cloc --by-file src]

hadolint:
  closed: true
  values: --ignore -f|--format
  switches: --no-color --no-fail
  roles: {all: print}
  read: check a file's syntax
  examples: [hadolint --ignore DL3008 Dockerfile]

fc-list, fc-match:
  computed: any
  read: list fonts
  examples: [fc-list :lang=ja]

pdfimages, pdfdetach:
  style: go
  values: -f -l
  switches: -list
  rules:
    - with: -list
      only: -list -f -l
      roles: {1: list}
      read: show file details
      examples: [pdfimages -list report.pdf]
    - roles: {1: print, 2: write}
      change: convert a document
      examples: [pdfimages report.pdf page]

pdfsig:
  style: go
  switches: -nocert -no-ocsp
  closed: true
  roles: {1: list}
  rules:
    - operands: 1
      read: show file details
      examples: [pdfsig -nocert contract.pdf]

qpdf:
  style: exact
  switches: --check --show-npages --show-pages --show-encryption --is-encrypted --list-attachments
  closed: true
  roles: {1: list}
  rules:
    - with: --check --show-npages --show-pages --show-encryption --is-encrypted --list-attachments
      operands: 1
      no_operand: "@*"
      read: show file details
      examples: [qpdf --check report.pdf]

ogginfo, webpinfo, opusinfo, jpeginfo, jhead, djvudump:
  switches: -v|--verbose
  closed: true
  roles: {all: list}
  read: show file details
  examples: [jhead photo.jpg]

# A first operand may be an action, such as `rm`.
exiv2:
  values: -p -g -K
  closed: true
  roles: {all: list}
  rules:
    - operands: 1
      no_operand: "*:*"
      read: show file details
      examples: [exiv2 photo.jpg]

metaflac:
  values: --show-tag
  switches: --list --show-md5sum --show-sample-rate --show-channels --show-bps --show-total-samples
  closed: true
  roles: {all: list}
  read: show file details
  examples: [metaflac --list song.flac]

lexgrog:
  switches: -m|--man -c|--cat -w|--whatis
  closed: true
  roles: {all: print}
  read: show file details
  examples: [lexgrog ls.1]
