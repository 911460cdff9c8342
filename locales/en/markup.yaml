# Words in classes, ids, file names and handlers, which are English whatever the page's language.

# The class prefixes of icon sets, and words that name an icon's style rather than its subject.
icon_sets: >-
  fa bi fe la ti mdi zmdi icon icons ico glyphicon cil cib cui ion bx bxs bxl ri uil pe-7s lni ph oi ni lucide
  feather socicon icofont octicon pi tabler gg md fi hi bs ai io lu tb si rx
icon_styles: >-
  o alt fill filled line outline outlined solid circle square round rounded lg sm social logo md ios icon f in
  v h g p b official bold duotone linear broken regular
arrows: arrow chevron angle caret
# Of a control's two icons, each has one word of such a pair.
opposite_icons: [plus minus, up down, right down, more less, expand collapse]

# A field's `name` counts only if all of its words are among these.
field_words: >-
  first last middle full given family user name username email phone telephone mobile address street city town
  state province region country zip postal code postcode company organization password confirm current new
  search query message comment subject title quantity amount price date day month year birth start end time
  website url card number expiry language currency size color category sort gender age notes
field_components: date time search email password quantity

# A handler says what it does with one of these verbs and a thing.
verbs: >-
  toggle open close show hide add remove delete edit copy clear reset save print share
handler_words: handle handler on click clicked do fn function prevent default event void

# Words for how a component or a page is built, which tell a visitor nothing.
component_parts: >-
  button btn icon dropdown toggle toggler switch switcher item modal dialog input field picker
page_parts: >-
  tab pane panel page section content main collapse modal carousel index example demo item top wrapper

# Further words for where a control stands or how it looks. With any other, `close` may be an account's.
neutral: >-
  left right bottom back scroll go trigger link menu nav navbar navigation sidebar sidenav aside header footer bar
  drawer offcanvas overlay popup popover lightbox alert toast banner notice notification search card box window widget
  mobile desktop white dark light small large primary secondary custom fixed site app open show hide active
  collapsed line lines inner wrap container control
# A name with one of these is true whichever way its control stands.
either_way: toggle or menu

# What an image is.
avatars: avatar avatars profile user author face faces
logos: logo logos
site_logos: logo brand
small_images: icon icons flag flags logo
# The fields of a record that hold its own picture, and its name.
picture_fields: image img picture photo logo avatar cover thumbnail thumb src url
naming_fields: name title label headline caption full display

# In the path of a link that shares the page.
sharing: share intent/ pin/create

brands:
  - {name: Twitter, icons: twitter, domains: twitter.com}
  - {name: X, icons: x-twitter twitter-x, domains: x.com}
  - {name: Facebook, icons: facebook, domains: facebook.com fb.com}
  - {name: Instagram, icons: instagram, domains: instagram.com}
  - {name: LinkedIn, icons: linkedin, domains: linkedin.com}
  - {name: GitHub, icons: github, domains: github.com}
  - {name: GitLab, icons: gitlab, domains: gitlab.com}
  - {name: YouTube, icons: youtube youtube-play, domains: youtube.com youtu.be}
  - {name: Vimeo, icons: vimeo, domains: vimeo.com}
  - {name: Pinterest, icons: pinterest, domains: pinterest.com}
  - {name: TikTok, icons: tiktok, domains: tiktok.com}
  - {name: Dribbble, icons: dribbble, domains: dribbble.com}
  - {name: Behance, icons: behance, domains: behance.net}
  - {name: Reddit, icons: reddit, domains: reddit.com}
  - {name: Discord, icons: discord, domains: discord.com discord.gg}
  - {name: Slack, icons: slack, domains: slack.com}
  - {name: Telegram, icons: telegram, domains: t.me}
  - {name: WhatsApp, icons: whatsapp, domains: wa.me whatsapp.com}
  - {name: Mastodon, icons: mastodon, domains: ""}
  - {name: Bluesky, icons: bluesky, domains: bsky.app}
  - {name: Medium, icons: "", domains: medium.com}
  - {name: Tumblr, icons: tumblr, domains: tumblr.com}
  - {name: Flickr, icons: flickr, domains: flickr.com}
  - {name: Twitch, icons: twitch, domains: twitch.tv}
  - {name: Spotify, icons: spotify, domains: spotify.com}
  - {name: Skype, icons: skype, domains: skype.com}
  - {name: CodePen, icons: codepen, domains: codepen.io}
  - {name: Stack Overflow, icons: stack-overflow, domains: stackoverflow.com}
  - {name: Google+, icons: google-plus, domains: plus.google.com}
  - {name: Google, icons: google, domains: ""}

# In the address of a link that ends a session, once all but its letters are taken out.
signing_out: logout logoff signout signoff
