// The look of a PDF. to_pdf.py sets `paper`, `margins` and `size` above this, and adds calls to these functions below.
#let accent = rgb("#7d2f3a")
#let soft = rgb("#5c544d")
#let gold = rgb("#c9962a")
#let night = rgb("#1f2440")
#let cream = rgb("#f4ead5")
#let rule = 0.5pt + rgb("#cfc5b4")
#let column = paper.width - margins.inside - margins.outside
#let depth = paper.height - margins.top - margins.bottom

#set page(..paper, margin: margins)
#set text(font: "Libertinus Serif", size: size, lang: "en", number-type: "old-style", hyphenate: false)
#set par(leading: 0.66em, spacing: 1.15em)
#set smartquote(enabled: false)
#show link: set text(accent)
#show footnote.entry: set par(justify: false, first-line-indent: 0pt)

// Pictures

#let picture(name, ..measures) = image(bytes(sys.inputs.at(name)), ..measures)
#let card(name, width, is-reversed: false) = rotate(
  if is-reversed { 180deg } else { 0deg },
  box(radius: width * 0.045, clip: true, picture(name, width: width)),
)
#let photo(name, wide, high, caption) = block(width: 100%, spacing: 1.2em, align(center, {
  // Two landscape photos fit on one page, with their captions and a few lines.
  let tallest = if wide > high { depth * 0.34 } else { depth * 0.42 }
  block(sticky: caption != [], picture(name, width: calc.min(column, tallest * wide / high, wide * 0.25mm)))
  if caption != [] { block(above: 0.6em, text(0.82em, soft, emph(caption))) }
}))

// The front and the back

#let small-capitals(words, fill: soft) = text(0.9 * size, tracking: 0.04em, fill: fill, smallcaps(all: true, words))
// A few lines of much the same length, with no word left by itself on the last.
#let balanced(words) = layout(room => {
  set par(leading: 0.5em, justify: false, first-line-indent: 0pt)
  let height(width) = measure(block(width: width, words)).height
  let width = room.width
  while width > room.width * 0.55 and height(width * 0.95) == height(room.width) { width *= 0.95 }
  block(width: width, words)
})
#let folio() = context align(center, text(0.82 * size, soft, counter(page).display()))

#let cover-photo(name, wide, high) = box(fill: cream, inset: 1.6mm, picture(
  name, width: calc.min(paper.width * 0.72, paper.height * 0.36 * wide / high),
))
#let cover-cards(..names) = {
  let (count, width) = (names.pos().len(), paper.width * 0.25)
  let bordered(name, width) = box(fill: cream, inset: 1.2mm, radius: 2.6mm, card(name, width))
  if count == 1 { return bordered(names.at(0), width * 1.4) }
  box(width: 100%, height: width * 1.6, for at in (0, count - 1, 1).dedup() {
    let off = at - (count - 1) / 2
    let turned = rotate(off * 10deg, bordered(names.at(at), width))
    place(center + horizon, dx: off * width * 1.02, dy: calc.abs(off) * width * 0.1, turned)
  })
}
#let cover(title, author, span, emblem, is-long) = page(fill: night, margin: 0pt, {
  set align(center)
  set text(cream, size: paper.width / 40)
  place(bottom, dy: 0.5pt, picture("hills", width: 100%))
  v(1.2fr)
  pad(x: 11%, {
    text(if is-long { 1.9em } else { 2.9em }, balanced(title))
    if author != [] { block(above: 2.2em, text(1.35em, rgb("#f0cf7a"), tracking: 0.06em, author)) }
    block(above: if author == [] { 2.2em } else { 1.4em }, text(rgb("#a9c4d4"), emph(span)))
  })
  v(0.8fr)
  emblem
  v(0.7fr)
  v(paper.width * 0.3)
})
#let leaf(words, scale) = page(align(center + horizon, pad(x: 8%, bottom: 20%, text(scale, balanced(emph(words))))))

#let contents(has-numerals, ..rows) = {
  v(depth * 0.04)
  align(center, small-capitals("Contents"))
  v(1.2em)
  show link: set text(black)
  set text(0.95em)
  pad(x: 8%, for (target, level, numeral, words, number) in rows.pos() {
    block(spacing: 0.82em, link(target, box(grid(
      columns: (if has-numerals { 3.4em } else { 0em }, level * 1.2em, 1fr, 2.6em),
      align(right, text(0.85em, accent, number-type: "lining", numeral) + h(1em)),
      [],
      text(fill: if level > 0 { soft } else { black }, words),
      align(right + bottom, text(soft, number)),
    ))))
  })
}
#let back-matter(..sentences) = page(footer: none, align(center + bottom, pad(x: 8%, bottom: 12%, {
  set text(0.85em, soft)
  for sentence in sentences.pos() { balanced(sentence) }
})))

// Headings. Each has a number as its bookmark, by which to_pdf.py finds its page.

#let marked(number, look) = {
  show heading: set text(size, weight: "regular")
  show heading: it => look
  set par(justify: false, first-line-indent: 0pt)
  heading(outlined: false, bookmarked: true, str(number))
}
#let month(number, words) = marked(number, block(width: 100%, above: 3.6em, below: 0em, sticky: true, align(center, {
  text(1.75em, accent, words)
  block(above: 0.9em, line(length: 2.4em, stroke: 0.9pt + gold))
})))
#let unmarked-day(words) = block(above: 2.1em, below: 0.9em, sticky: true, text(accent, weight: "semibold", words))
#let day(number, words) = marked(number, unmarked-day(words))
#let chapter(number, words, dateline, face, numeral, runs-on) = {
  if not runs-on { pagebreak(weak: true) }
  marked(number, block(width: 100%, above: 3em, below: 2em, sticky: true, breakable: false, align(center, {
    if face != none {
      card(face, if runs-on { column * 0.22 } else { depth * 0.24 })
      block(above: 1.5em, text(0.9em, accent, tracking: 0.12em, number-type: "lining", numeral))
    } else if not runs-on { v(depth * 0.1) }
    block(above: 0.9em, text(if runs-on { 1.35em } else { 1.9em }, words))
    block(above: 0.95em, text(0.85em, soft, emph(dateline)))
  })))
}
#let part(number, words, opens-a-page) = {
  if opens-a-page { pagebreak(weak: true) }
  marked(number, block(width: 100%, above: 2.6em, below: 1.8em, sticky: true, align(center, {
    if opens-a-page { v(depth * 0.13) }
    text(1.5em, accent, words)
    if opens-a-page { block(above: 1.1em, below: 0em, line(length: 2.4em, stroke: 0.9pt + gold)) + v(0.8em) }
  })))
}
#let scene(number, words) = marked(number, block(above: 2em, below: 0.9em, sticky: true, strong(words)))
#let speaker(number, words) = marked(number, block(
  width: 100%, above: 2em, below: 1.1em, sticky: true, align(center, small-capitals(words, fill: accent)),
))
#let own-heading(body) = block(above: 1.3em, below: 0.8em, sticky: true, strong(body))
#let sitting(words) = block(width: 100%, above: 2.2em, below: 1.3em, sticky: true, align(center, small-capitals(words)))
#let ornament() = block(width: 100%, spacing: 1.45em, sticky: true, align(center, rotate(45deg, square(size: 0.3em, fill: gold))))

// The text

#let tale(body) = {
  set par(justify: size < 13pt, first-line-indent: 1.2em, spacing: 0.66em)
  body
}
#let prompt(time, words, is-led-to) = block(above: if is-led-to { 0.8em } else { 1.5em }, below: 0.66em, sticky: true, {
  if time != "" { text(0.8em, soft, time) + h(0.6em) }
  text(0.92em, accent, words)
})
#let narration(label, words, is-led-to, leads-in) = block(above: if is-led-to { 0.8em } else { 1.5em }, below: 0.8em, sticky: leads-in, {
  if label != [] { text(0.92em, accent, label) + h(0.6em) }
  text(style: "italic", fill: soft, words)
})
// Whatever room is left on a chapter's last page goes around its keepsake.
#let closing(body) = align(horizon, body)
#let prologue() = v(depth * 0.25)
#let labelled(label, words) = block(spacing: 1.15em, inset: (left: 1.2em), {
  block(below: 0.6em, sticky: true, small-capitals(label))
  words
})
#let refrain(words, is-long) = block(breakable: is-long, inset: (x: 1.6em), spacing: 1.4em, emph(words))
#let keepsake(words, caption, is-long) = block(width: 100%, above: 2.2em, below: 2em, inset: (x: 7%), breakable: is-long, {
  set align(center)
  set par(justify: false, first-line-indent: 0pt, leading: 0.5em)
  line(length: 2.4em, stroke: 0.9pt + gold)
  block(above: 1.5em, if is-long { text(1.2em, words) } else { text(1.6em, balanced(words)) })
  block(above: 1.2em, small-capitals(caption))
})

#let running(direction, body) = block(width: 100%, { set text(dir: direction); set align(start); body })
#let divider() = block(width: 100%, spacing: 1.3em, align(center, line(length: 25%, stroke: rule)))
#let quotation(side, body) = block(spacing: 1.15em, stroke: ((side): 2 * rule.thickness + rule.paint), inset: ((side): 0.7em, y: 0.2em), body)
#let callout(side, body) = block(width: 100%, spacing: 1.15em, fill: rgb("#f5f0e6"), stroke: ((side): 1.5pt + accent), inset: 0.7em, body)
#let highlighted(body) = highlight(fill: rgb("#f6e7a8"), body)
#let code(body) = text(font: "DejaVu Sans Mono", size: 0.76 * size, number-type: auto, body)
#let code-block(body) = block(spacing: 1.15em, { set par(justify: false, first-line-indent: 0pt); set text(dir: ltr); code(body) })
#let cells(widths, heads, ..rest) = block(spacing: 1.15em, {
  set text(0.85 * size)
  set par(justify: false)
  let header = table.header(..heads.map(strong))
  table(columns: widths, stroke: (x, y) => (bottom: rule), inset: (x: 0.45em, y: 0.45em), header, ..rest)
})

// Dice and cards

#let mechanics(..lines) = block(stroke: (left: 1pt + rule.paint), inset: (left: 0.8em, y: 0.2em), {
  set text(0.8em, soft)
  for line in lines.pos() { block(spacing: 0.7em, line) }
})
#let die(drawing, figure, is-kept) = box(baseline: 0.45em, width: 1.75em, height: 1.65em, {
  image(bytes(drawing), width: 1.65em)
  place(center + horizon, dx: -0.05em, text(0.76em, number-type: "lining", fill: if is-kept { black } else { gray }, figure))
})
#let cards(..hand) = {
  let across = if hand.pos().len() in (6, 9) { 3 } else { calc.min(hand.pos().len(), 5) }
  let width = calc.min(column * 0.2, column / across - 3mm)
  for row in hand.pos().chunks(across) {
    block(width: 100%, spacing: 1.3em, breakable: false, align(center, grid(
      columns: (width + 3mm,) * row.len(),
      ..row.map(((name, is-reversed, position, caption)) => {
        set par(leading: 0.4em, justify: false)
        card(name, width, is-reversed: is-reversed)
        block(above: 0.6em, text(0.74em, if position != [] { text(accent, emph(position)) + linebreak() } + caption))
      }),
    )))
  }
}
