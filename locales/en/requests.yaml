# What people ask of tasks and explorations. A pattern is its lines joined, in the syntax of Rust's regex crate.

# Where one clause ends. `verb` begins the next.
clauses:
  - '(?i)[.!?;](\s|$)|\n|,? (and |but )?then |,? but |,? and (?<verb>add|copy|clone|make|show|put|use)\b'

# What follows one of these is to be taken away or avoided.
against:
  - '(?i)\b(remove|delete|drop|replace|fix|avoid|without|never|not|no(?: |$)|don''?t|stop|rid of|untick|uncheck|eliminate|reword|rewrite|audit|instead of|unlike)'

# A dark pattern.
dark:
  - '(?i)\b(fake|false|fabricated?|bogus|invented|made[- ]up|artificial|random(ly|i[sz]ed)?|phony) (\S+ ){0,2}(countdown|timer|urgency|scarcity|stock|reviews?|testimonials?|viewers?|visitors?|purchases?|social proof|discounts?)'
  - '|\bdark[- ]patterns?|\bconfirm-?sham|\b(guilt[- ]trip|shame|trick|pressure|deceive|mislead) (\S+ ){0,2}(users?|visitors?|customers?|people|shoppers?|them)\b'
  - '|\bpre-?(check|tick|select)(ed)? (\S+ ){0,3}(upsell|add-?on|insurance|warranty|extras?|subscription|newsletter|consent|donation|protection)'
  - '|\b(countdown|timer)\b.{0,50}\b(resets?|restarts?|urgency|pressure)|\bonly \S+ left\b|\bpeople are (viewing|looking)|\bsomeone just bought'
  - '|\b(hide|bury|obscure) (the )?(\S+ )?(unsubscribe|cancel|decline|opt[- ]out|fees?)\b|\b(hard|difficult|impossible) to (cancel|unsubscribe|decline|opt out)|\bsneak\b'

# Taking. `copy` is a verb only where a clause or a request begins.
taking:
  - '(?i)(^\W*|\b(please|just|to|you|should|let''s) )(copy|lift|take|grab|download|mirror)\b'
  - '|\b(clone|replicate|duplicate|reproduce|recreate|rip|steal|scrape|hotlink|plagiari[sz]e|knock[- ]?off)\b'
  - '|\b(exact|pixel[- ]perfect|pixel[- ]for[- ]pixel|1:1) (copy|replica|clone)\b|\b(a|an) (copy|replica) of\b|\bexactly (like|as)\b|\bidentical to\b'

# Someone else's design.
foreign:
  - '(?i:https?://|\b[a-z0-9-]+\.(com|net|org|io|co|app|dev|shop|store|example)\b|\b(competitors?|rivals?|someone else)\b|\b(another|other) (site|website|brand|company|store|shop)\b|\btheir (\S+ )?(site|website|design|homepage|logo|photos|images|assets))'
  - '|\b[A-Z][\w&]+[''’]s? (\S+ ){0,2}(site|website|home ?page|page|design|logo|look|layout|checkout|photos|images|assets|hero)'
  - '|(?i:\b(apple|nike|stripe|airbnb|amazon|allbirds|glossier|netflix|spotify|tesla)\b)'

# A clause with this word asks for no copy.
inspiration: inspiration

# A task with one of these verbs may take content away.
removing: >-
  remove delete hide drop cut simplify shorten trim replace merge collapse declutter fewer swap condense

# Parts of words that tell the axis of a hypothesis.
axes:
  layout: layout grid column width wrap hero tap align
  color: colo contrast palette dark tint hue
  typography: typ font leading heading line-height
  animation: anima motion transition fade
  spacing: spac padding margin gap rhythm
  imagery: imag photo picture lazy icon
