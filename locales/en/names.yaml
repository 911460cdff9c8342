# The names that fixes write on pages in English. Lists are words with spaces between them.

# Words that name nothing.
filler: >-
  image img picture photo icon link button input field label select text title description here untitled todo
  tooltip undefined null
filler_prose: [lorem ipsum, dolor sit amet, consectetur adipi]

# A prompt made of these alone does not say what is chosen or typed.
prompting: please select choose pick enter type one an a the option item value here none all your

# They begin with a capital in a heading, and are no part of a person's name.
not_in_names: by from to of for in on at with and the your our my this posted written created updated new view edit

# What has consequences, each with the words for it. Evidence of one contradicts any name that does not say it.
deeds:
  Delete: delete remove destroy trash erase discard
  Log out: logout signout logoff
  Download: download
  Upload: upload
  Play: play
  Add: add create
  Edit: edit
  Send: send submit
  Save: save bookmark
  Print: print
  Pay: pay buy purchase checkout
  Cancel: cancel unsubscribe deactivate archive
  Like: like

# By its target. {} is the address or the brand.
home: Home
email: Email {}
call: Call {}
share: Share on {}
video: "{} video"

# For an image or a meter that the page says no more about. {} are its number and the size of its set.
avatar: Profile picture
picture_in_series: picture {} of {}
meter_in_series: bar {} of {}

# By where it stands. {} are the words of its row, or those beside it.
select_row: Select {}
select_all: Select all rows
open_row: Open {}
toggle: Toggle {}
previous_page: Previous page
next_page: Next page
reveal_password: Show or hide password
code_character: Code character

# By what a control does: the first entry whose conditions all hold.
#   dismisses, slides, toggles   its data-dismiss, data-slide and data-toggle or data-widget; * ends a prefix
#   words                        one of these groups is wholly in one id or class; toggler counts as toggle
#   from                         the evidence to name, where that is not its id or class
behaviours:
  - {name: Close, dismisses: true, from: data-dismiss}
  - {name: Previous slide, slides: prev, from: data-slide}
  - {name: Next slide, slides: next, from: data-slide}
  - {name: Collapse or expand card, toggles: card-collapse, from: data-toggle}
  - {name: Show card in full screen, toggles: card-fullscreen maximize, from: data-toggle}
  - {name: Toggle sidebar, toggles: pushmenu, from: data-widget}
  - {name: Toggle side panel, toggles: control-sidebar, from: data-widget}
  - {name: Remove card, toggles: card-remove remove, from: data-toggle}
  - {name: Toggle sidebar, words: [toggle sidebar, toggle sidenav]}
  - {name: Minimize sidebar, words: [sidebar minimizer]}
  - {name: Toggle side panel, toggles: aside*}
  - {name: Toggle side panel, words: [toggle aside]}
  - {name: Toggle navigation, words: [toggle navbar, toggle nav, toggle navigation, toggle header]}
  - {name: Toggle menu, words: [toggle menu, hamburger, burger]}
  - {name: Collapse or expand, words: [collapse link]}
  - {name: Collapse or expand, toggles: collapse, words: [tool]}
  - {name: Toggle theme, words: [toggle theme]}
  - {name: Back to top, words: [to top, scroll top]}
  - {name: Close, words: [close]}

# By data-toggle, where nothing else names a control.
disclosures: {dropdown: Toggle menu, collapse: Collapse or expand}

# By the name of a button's component.
components: {theme: Toggle theme, dark-mode: Toggle theme, color-mode: Toggle theme, tooltip: More information}

# By a field's type.
field_types: {email: Email, search: Search, tel: Phone number, password: Password}

# Icons whose meaning on a control is a convention. A star or a flag could mean anything.
icons:
  Search: search magnifying-glass magnifier magnify
  Close: close times x xmark x-mark cross
  Menu: bars menu navicon hamburger
  Delete: trash trash-can delete bin
  Edit: edit pencil pen pen-to
  Add: plus add
  Settings: cog cogs gear gears settings
  Notifications: bell notifications notification
  Email: envelope mail email
  Home: home house
  Account: user person account
  Cart: cart shopping-cart cart-shopping basket shopping-bag
  Add to cart: cart-plus add-shopping-cart
  Download: download cloud-download file-download
  Upload: upload cloud-upload file-upload
  Print: print printer
  Share: share share-nodes
  Copy: copy content-copy
  Save: save floppy floppy-disk
  Send: send paper-plane
  Refresh: refresh sync reload arrow-clockwise refresh-cw
  Filter: filter funnel
  Help: help question
  Information: info
  More options: ellipsis ellipsis-vertical ellipsis-horizontal more-dot dots more more-vertical more-horizontal more-vert more-horiz three-dots three-dots-vertical dots-vertical
  Previous: chevron-left angle-left
  Next: chevron-right angle-right
  Play: play play-arrow
  Pause: pause
  Full screen: fullscreen maximize
  Zoom in: zoom-in search-plus magnifying-glass-plus
  Zoom out: zoom-out search-minus magnifying-glass-minus
  Log out: logout log-out sign-out
  Log in: login log-in sign-in
  Like: heart favorite thumbs-up thumb-up
  Bookmark: bookmark
  Attach a file: paperclip attach attach-file
  Calendar: calendar
  Phone: phone telephone
  Comments: comment comments
  Messages: speech message messages chat bubble chat-dots message-square
  Location: location location-pin location-dot map-pin map-marker pin geo
  List: list list-ul
  View: eye visibility
  Confirm: check checkmark
  Tools: wrench tools
  Reply: reply
  Bold: bold
  Italic: italic
  Underline: underline
  Undo: undo
  Redo: redo
  RSS feed: rss
  Warning: warning exclamation-triangle triangle-exclamation alert-triangle
  Lock: lock
  Unlock: unlock lock-open
  Sort: sort
  Language: language translate
  Mute: volume-mute volume-off volume-x
  Stop: stop
  Expand: expand
  Open in a new tab: external-link open-in-new
  Copy link: link-copy copy-link
  Archive: archive
  Back: arrow-back
