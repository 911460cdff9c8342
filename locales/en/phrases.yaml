# What probes look for in a page's text, as JavaScript regular expressions that ignore case, unless they say so.
# A pattern matches if any of its lines does, and ${NAME} stands for a part.
# These are tried on every page. Another language's are tried on its own elements, with the accents taken off both sides.

parts:
  AMOUNT: '(?:\d[\d,.]*k?\+?|one|two|three|four|five|a few|few)'
  PEOPLE: '(?:(?:other )?(?:people|persons?|customers?|shoppers?|users?|visitors?|guests?|buyers?|members?|travell?ers?)|others?)'
  TIME_UNIT: '(?:d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)'
  GOODS: '(?:(?:item|unit|piece)(?:s|\(s\))?|deals?|pcs|pairs?|sets?|copies|copy|rooms?|seats?|tickets?|spots?|products?|stocks?|more|of (?:these|this item|them))'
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
    - '\b(only|just) ${AMOUNT} (\w+ ){1,2}(left|remaining|in stock)\b(?<!${TIME_UNIT} (left|remaining))|\b(only|just) ${AMOUNT} \w+ available\b(?! (in|for|on|per)\b)'
    - '\b(last|final) (\d{1,2} |few )?${GOODS}\W*$|\brunning (low|out)\b(?! of (time|ideas))|\b(sell[ -]?out|low[ -]stock) (risk|alert|warning)\b|\bstock (level)?\W+low\b|\bsell(s|ing)? out\b.{0,20}\b(soon|fast|hours?|today)\b'
    - '\bhigh[ -]demand\b|\b\d+ ?% (claimed|sold|reserved)\b'
  viewers:
    - '\b${AMOUNT} ?${PEOPLE} (\w+ ){0,3}(viewing|looking|watching|viewed|browsing|looked|checking|checked|(active|online) (right )?now|shopping|considering|interested|eyeing)\b'
    - '\b${AMOUNT} (viewing|watching|looking)\b|\b${AMOUNT} (views|viewers|viewed|visitors) (right now|now|today|in the (last|past))\b'
    - '\b${AMOUNT} (views|visits|clicks|likes|saves|shoppers|visitors) (\w+ ){0,2}(in|within|over|during) (the )?((last|past) )?(\d+ ?)?${TIME_UNIT}\b|\b${AMOUNT} ${PEOPLE} (are |is )?(currently|now|online)\b'
    - '\b(favou?r(it)?ed|loved|liked|saved|wanted|wish ?listed) by\W+${AMOUNT} ${PEOPLE}|\b${AMOUNT} ${PEOPLE} (have |has |are )?(also )?(wants?|loves?d?|likes?d?|saved|favou?rited|buying|purchasing) (this|it)\b'
    - '\b(viewed|watched) (by )?${AMOUNT} (times|${PEOPLE})|\bin ${AMOUNT} (\w+''?s? )?(carts|baskets|bags)\b'
    - '\b${AMOUNT} ${PEOPLE} (\w+ ){1,4}(in|to) (their )?(shopping )?(carts?|baskets?|bags?|wish ?lists?)\b'
    - '\b\d+ (${PEOPLE} (have )?added|added to (their )?(cart|basket|bag)s? (today|in the))\b|\badded to (cart|basket|bag) \d+ times\b'
  activity:
    - '(?<!\b(you|i|we|who|have|i''ve|you''ve) )\b(just|recently) (bought|purchased|ordered|booked)\b(?! (items|products))'
    - '\b(someone|somebody|\w+\.? (from|in) [^!?:;]{2,50}?),? (has )?(bought|purchased|ordered|booked)\b(?! (in|on|from|by|with|before|after|through)\b)'
    - '\b(bought|purchased|booked|just (got|saved|ordered))\b.{0,160}\b(${AMOUNT}|an?) ?${TIME_UNIT} ago\b'
    - '(?<![$€£.\d])\b${AMOUNT} ?((${PEOPLE}|${GOODS}) )?((have|has|already|were) ){0,2}${TAKEN}\b(?! (out|separately|by|as|per|individually)\b)'
    - '\b\d+ ?% of (our )?${PEOPLE} (also )?(added|bought|chose|choose|purchased)\b|\b(most recent|latest) ${PEOPLE} (are|is) from\b'
    - '\blast ${TAKEN}\W+(at |about )?(\d|an? )|\b${AMOUNT} ${PEOPLE} (have |has )?(just |already |recently )?(signed up|subscribed|joined|made a purchase|placed an order|checked out)\b'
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
    - '\bi(?:''?d| would|''?ll| will|''?m)? (\w+ ){1,3}(without|skip|pass (on|up)|give up|forgo|turn down) (an? |the |my |any |this )?(\w+ )?(discounts?|savings?|deals?|coupons?|offers?|protection|gifts?|\d+ ?%)'
    - '\bthank(s| you)\b.*\bi(''d| would) (rather|like 0)|\bi (like|prefer|love) (full|regular|higher) prices?'
  selling:
    - '\b(offer|sale|deal|discount|coupon|price|promo\w*|hurry|order|cart|basket|bag|checkout|reserved|shipping|delivery|buy|save|ends?|ending)\b|% off'
  refusal:
    - '^\W*(no+|nope|nah|not (now|today))\b'
  clock:
    - '(?<![\d:])(\d{1,3})(?: ?: ?(\d\d)){1,3}(?![\d:]| ?[ap]\.?m\b)'
  deadline:
    - '\b(ends?|ending|expires?|expiring|reserved|released|held|left|remaining|within|next|hurry|order in)\b'
  # The visitor speaks.
  first_person:
    - '\b(i|my|me)\b'
  own_voice:
    - '^\W*i\b'
  thanks:
    - '\bthank(s| you)\b'
  # A reason to decline that costs the visitor nothing.
  excuse:
    - '\b(later|another time|next time|already|not interested|don''?t (need|want) (it|one|this|that|an?|the|any)|not now|for now|(i''?m|i am) (good|fine|ok|okay|done|all set)\W*$|i''?ll pass\W*$|continue|guest|browsing|looking|remind|ask|show|take me|sign me|log me|send me|keep my|cancel my|my mind|subscribe|sign up|agree|consent)\b'
  declining:
    - '^\W*(reject|decline|refuse|deny|disagree|disallow|opt out|maybe later|later|skip|do not|don''?t)\b|\b(necessary|essential|required)( cookies)? only\b|\bonly (\w+ )?(necessary|essential|required)\b|\bwithout (accepting|agreeing)\b'
  consenting:
    - '^\W*(yes|ok|okay|(i )?(accept|agree)|allow|subscribe|sign (me )?up|join|claim|get|unlock|upgrade|add|activate|enable)\b'
  closing:
    - '^\W*(close|cancel|dismiss|done)\b'
  cookies:
    - '\b(uses?|using|accept|allow|consent to)\b.{0,40}\bcookies\b|\bcookies\b.{0,60}\b(consent|analytics|personali[sz]e\w*|advertis\w+|experience)\b'
  tracking:
    - '\b(analytics|advertis\w+|ads|marketing|personali[sz]\w+|partners|tracking|accept all|allow all)\b'
  offer:
    - '\d ?% off\b|\b(discount|coupon|voucher|special offer|free (trial|shipping|gift)|premium|upgrade|subscribe|notifications from|our app)\b'
  fee:
    - '\b(service|handling|processing|convenience|booking|admin(istration|istrative)?|resort|cleaning|platform|transaction|packaging|facility|card|payment) (fees?|charges?)\b|\bsurcharges?\b'
  fees_to_come:
    - '\b(fees?|charges?|surcharges?)\b'
  # Ticking it means no.
  opting_out:
    - '\b(un-?)?(tick|check|select)\b.{0,30}\bif you (do not|don''?t|would (rather|prefer) not|prefer not)\b|\bun-?(tick|check)\b.{0,40}\b(if|to) (you )?(not|opt|stop)|^\W*(please )?(i )?(do not|don''?t) (\w+ ){0,3}(send|receive|contact|email|share|hear)\b'
  subscription:
    - '\b(subscriptions?|memberships?|(auto(matic)?[ -]?)?renew\w*|recurring|auto-?ship\w*|(scheduled|regular|future) (ship\w*|deliver\w+)|monthly (plan|box|payments?))\b'
  by_asking:
    - '\b(cancel\w*|terminat\w+|discontinue|opt[ -]out)\b[^.]{0,160}\b(call(ing)?|phon(e|ing)|contact(ing)?|e-?mailing|writ(e|ing) to|in writing|(postal |certified )mail|by (post|letter|e-?mail))\b|\b(call|phone|contact|e-?mail|write to) (us|our|customer)\b[^.]{0,80}\b(to|we will|we''ll) (cancel|terminate)\b'
  by_oneself:
    - '\b(online|(in|from|through|via|under|on) (your|the|my) (\w+ )?(account|settings|dashboard|profile)|logging in(to)?|one click)\b'
  slipped_in:
    - '\b(insurance|warranty|protection( plan)?|membership|donation)\b.{0,20}\b(automatically )?added\W*$|\b(we(''ve| have)?|automatically) added\b.{0,40}\b(insurance|warranty|protection|membership|donation)\b'
  # A number and its unit, which is seconds unless one of the next three tells it.
  counted:
    - '(?<![\d.])(\d+) ?:? ?(${TIME_UNIT})(?![a-z])'
  days: ['^d']
  hours: ['^h']
  minutes: ['^m']
  time_of_day:
    - '\bago\b|\b(by|at|until|before) \d'
  to_the_second:
    - '\d ?days?\W*\d+:\d\d:\d\d|\d:\d\d:\d\d left|(% off|\b(sale|offers?|deals?))\b.{0,40}\b\d\d:\d\d:\d\d'
  price:
    - '[$€£¥￥]\s?\d|\d\s?([€£円元]|usd|eur|gbp|chf)'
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
    - '^((click|tap|go) here|here|click|(this )?link|this( page)?)\W*$|^[.,;:!]$'
  # It needs the text around it.
  generic_link:
    - '^((read|learn|see|view|show|find out) more|more( (info(rmation)?|details))?|(view |see )?details|continue( reading)?|read on)\W*$'
  skipping:
    - '^\W*(skip|jump) (to|over|past|nav)'
  pausing:
    - '\b(pause|stop|play)\b'
  searching:
    - '\b(search|find|filter|jump to)\b'
