# What probes look for in a page's text, as JavaScript regular expressions that ignore case, unless they say so.
# A pattern matches if any of its lines does, and ${NAME} stands for a part.

parts:
  AMOUNT: '(?:\d[\d,.]*k?\+?|one|two|three|four|five|a few|few)'
  PEOPLE: '(?:(?:other )?(?:people|persons?|customers?|shoppers?|users?|visitors?|guests?|buyers?|members?|travell?ers?)|others?)'
  TIME_UNIT: '(?:d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)'
  GOODS: '(?:(?:item|unit|piece)(?:s|\(s\))?|deals?|pcs|pairs?|sets?|copies|copy|rooms?|seats?|tickets?|spots?|more|of (?:these|this item|them))'
  TAKEN: '(?:bought|purchased|ordered|booked|sold|claimed)'

patterns:
  stock:
    - '\b(only|just|last):? ${AMOUNT} ?(${GOODS} )?(is |are )?(left|remain(s|ing)?|available|in stock)\b'
    - '(?<![:\d$€£.])\b\d{1,3} ?(${GOODS} )?left\b(?! (to|until|out|on|of)\b)'
    - '\b\d{1,3} ${GOODS} remaining\b|\bonly \d{1,3} \w+( \w+)? left\b(?<!${TIME_UNIT} left)'
    - '\b(low|limited) (in |on )?(stocks?|inventory|quantit(y|ies)|availability|supply|supplies)\b'
    - '\b(stocks?|quantit(y|ies)|supplies|inventory) (is |are )?(running |very )?(low|limited)\b'
    - '\b(few|not many) (${GOODS} )?(left|remaining)\b|\blast (one|few|items?) (left|in stock|available)\b|\bonly left\b'
    - '\b(almost|nearly) (gone|sold out|out of stock)\b|\b(sell(s|ing)?|going)( out)? (very )?(fast|quickly|soon)\b|\b(likely to|will|might|may) sell out\b'
    - '\bonly ${AMOUNT} (${GOODS} )?(at this price|in (your|this) size)\b|\b(less|fewer) than \d+ (${GOODS} )?(left|available|in stock)\b'
    - '^\W*([1-9]|1\d) (${GOODS} )?in stock\b|\bjust missed it\b'
    - '\bhigh[ -]demand\b|\b\d+ ?% (claimed|sold|reserved)\b'
  viewers:
    - '\b${AMOUNT} ?${PEOPLE} (\w+ ){0,3}(viewing|looking|watching|viewed|browsing|looked|checking|checked|(active|online) (right )?now|shopping|considering|interested|eyeing)\b'
    - '\b${AMOUNT} (viewing|watching|looking)\b|\b${AMOUNT} (views|viewers|viewed|visitors) (right now|now|today|in the (last|past))\b'
    - '\b(viewed|watched) (by )?${AMOUNT} (times|${PEOPLE})|\bin ${AMOUNT} (\w+''?s? )?(carts|baskets|bags)\b'
    - '\b${AMOUNT} ${PEOPLE} (\w+ ){1,4}(in|to) (their )?(shopping )?(carts?|baskets?|bags?|wish ?lists?)\b'
    - '\b\d+ (${PEOPLE} (have )?added|added to (their )?(cart|basket|bag)s? (today|in the))\b|\badded to (cart|basket|bag) \d+ times\b'
  activity:
    - '(?<!\b(you|i|we|who|have|i''ve|you''ve) )\b(just|recently) (bought|purchased|ordered|booked)\b(?! (items|products))'
    - '\b(someone|somebody|\w+\.? (from|in) [^!?:;]{2,50}?),? (has )?(bought|purchased|ordered|booked)\b(?! (in|on|from|by|with|before|after|through)\b)'
    - '\b(bought|purchased|booked|just (got|saved|ordered))\b.{0,160}\b(${AMOUNT}|an?) ?${TIME_UNIT} ago\b'
    - '(?<![$€£.\d])\b${AMOUNT} ?((${PEOPLE}|${GOODS}) )?((have|has|already|were) ){0,2}${TAKEN}\b(?! (out|separately|by|as|per|individually)\b)'
    - '\b\d+ ?% of (our )?${PEOPLE} (also )?(added|bought|chose|choose|purchased)\b|\b(most recent|latest) ${PEOPLE} (are|is) from\b'
    - '\b${TAKEN} (by )?${AMOUNT} (times|${PEOPLE})|\b${AMOUNT} (orders|purchases|sales) (today|in the (last|past))\b'
  urgency:
    - '\blimited[ -]time\b|\bfor a (short|limited) (time|period)\b|\blimited (offer|deal)\b|\blast chance\b|\bhurry\b(?<!\ba hurry)'
    - '\b(ends?|ending|expires?|expiring) (very )?(soon|today|tonight|tomorrow|(at )?midnight)\b|\b(sale|offer|deal|discount) (ends|expires) (in|once|when)\b'
    - '\b(today|tonight|this weekend|one day|\d+ (hours|days)) only\b|\bact (now|fast)\b|\btime(''s| is) running out\b|\b(final|last) (few )?(hours|days) (to|of the sale)\b|\bwon''?t last( long)?\b'
    - '\bwhile (stocks?|supplies|quantities) lasts?\b|\bbefore (it''?s|they''?re|it is|they are) (gone|too late)\b'
    - '\b(cart|order|basket|items?) (is |are |will be |has been )?(reserved|held) for\b|\b(cart|basket) (will )?expires?\b'
    - '\b(order|stock|price|discount) (is )?(guaranteed|prioriti[sz]ed|locked) for (\d+(:\d+)? )?(min|h|days\W+h)'
  shame:
    - '\bi(?: really)? (don''?t|do not) (like|want|need|love|mind|care (about|for)|feel( like)?) (to )?(\w+ ){0,2}(miss\w*|pay\w*|sav\w+|money|discounts?|deals?|free|offers?|coupons?|\d+ ?%|\$|fun|win\w*|lucky|prizes?|gifts?|health\w*|success\w*|grow\w*|better|best|smart\w*)'
    - '\bi(?:''?d| would|''?ll| will)? (rather|prefer|like|love|enjoy|want)? ?(to )?(pay(ing)? (the )?(full|more|extra|retail)|miss(ing)? out|stay(ing)? (uninformed|poor|broke|boring)|wast(e|ing)|los(e|ing)|risk\b|take (the|my) (risk|chances))'
    - '\bi (hate|dislike) \w+|\bi''?m (not (interested in|into) (sav|free|discount)\w*|(fine|ok|okay|happy) (with )?(paying|missing|losing)|(too )?(boring|rich|lazy))|\bi(''?d| would)? (rather|prefer) not (to )?(save|win|get|have)'
    - '\bthank(s| you)\b.*\bi(''d| would) (rather|like 0)|\bi (like|prefer|love) (full|regular|higher) prices?'
  selling:
    - '\b(offer|sale|deal|discount|coupon|price|promo\w*|hurry|order|cart|basket|checkout|reserved|shipping|delivery|buy|save|ends?|ending)\b|% off'
  refusal:
    - '^\W*(no+|nope|nah|not (now|today))\b'
  clock:
    - '(?<![\d:])(\d{1,3})(?: ?: ?(\d\d)){1,3}(?![\d:]| ?[ap]\.?m\b)'
  deadline:
    - '\b(ends?|ending|expires?|expiring|reserved|held|left|remaining|within|next|hurry|order in)\b'
  first_person:
    - '^\W*i\b'
  # A number and its unit, which is known by its first letter.
  counted:
    - '(?<![\d.])(\d+) ?:? ?(${TIME_UNIT})(?![a-z])'
  time_of_day:
    - '\bago\b|\b(by|at|until|before) \d'
  to_the_second:
    - '\d ?days?\W*\d+:\d\d:\d\d|\d:\d\d:\d\d left'
  price:
    - '[$€£]\s?\d|\d\s?([€£]|usd|eur|gbp)'
  paid_extra:
    - '\b(insurance|warranty|protection|donat\w+|gift[ -]wrap\w*|membership|add-on|upgrade|tip|trial)\b'
  buying:
    - '\b(pay|payment|check ?out|order|buy|purchase|book(ing)?|cart|basket|subscribe|donate)\b'
  total:
    - '\b(total|amount due|to pay)\b\W{0,20}\d'
  marketing:
    - '\b(newsletter|marketing|promotion\w*|special offers|partners)\b'
  adds:
    - '^\W*(yes\W+)?(add|include|protect)\b'
  lorem_ipsum:
    - '\blorem ipsum\b|\bdolor sit amet\b|\bconsectetur adipisi?cing\b'
  fill_in:
    - '\b(your|insert|add) (text|title|headline|heading|content|tagline|logo) here\b|\b(text|title|content|description) goes here\b'
  # These two heed case.
  to_do:
    - '^(TODO|TBD|FIXME)(:|$)|\[(TODO|TBD|placeholder)\b'
  unrendered:
    - '\{\{\s*[\w.]+\s*\}\}|\[object Object\]|^(undefined|[$€£]\s?(NaN|undefined)|NaN%?|Invalid Date)$'
  meaningless_alt:
    - '^((an?|the) )?(image|img|picture|pic|photo|graphic|icon|alt|alt text|untitled|placeholder|thumbnail|\.{2,}|…)([\s_-]*\d+)?$|\.(png|jpe?g|gif|svg|webp|avif)$|^(dsc|img|pxl)[_-]?\d+'
  vague_link:
    - '^((click|tap|go) here|here|click|(this )?link|this)\W*$'
