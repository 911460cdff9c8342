# The names of ../en/names.yaml, and of common fields, in Japanese. A model wrote them, and no native speaker has read them.

Home: ホーム
"Email {}": "{} にメール"
"Call {}": "{} に電話"
"Share on {}": "{} で共有"
"{} video": "{} の動画"
Profile picture: プロフィール画像
"picture {} of {}": "画像 {} / {}"
"bar {} of {}": "バー {} / {}"
"Select {}": "{}を選択"
Select all rows: すべての行を選択
"Open {}": "{}を開く"
"Toggle {}": "{}を切り替え"
Previous page: 前のページ
Next page: 次のページ
Show or hide password: パスワードの表示を切り替え
Code character: コードの文字
Close: 閉じる
Previous slide: 前のスライド
Next slide: 次のスライド
Collapse or expand card: カードを開閉
Show card in full screen: カードを全画面表示
Toggle sidebar: サイドバーを開閉
Toggle side panel: サイドパネルを開閉
Remove card: カードを削除
Minimize sidebar: サイドバーを最小化
Toggle navigation: ナビゲーションを開閉
Toggle menu: メニューを開閉
Collapse or expand: 開閉
Toggle theme: テーマを切り替え
Back to top: ページの先頭へ
More information: 詳細情報
Email: メール
Search: 検索
Phone number: 電話番号
Password: パスワード
Menu: メニュー
Delete: 削除
Edit: 編集
Add: 追加
Settings: 設定
Notifications: 通知
Account: アカウント
Cart: カート
Add to cart: カートに追加
Download: ダウンロード
Upload: アップロード
Print: 印刷
Share: 共有
Copy: コピー
Save: 保存
Send: 送信
Refresh: 更新
Filter: 絞り込み
Help: ヘルプ
Information: 情報
More options: その他のオプション
Previous: 前へ
Next: 次へ
Play: 再生
Pause: 一時停止
Full screen: 全画面表示
Zoom in: 拡大
Zoom out: 縮小
Log out: ログアウト
Log in: ログイン
Like: いいね
Bookmark: ブックマーク
Attach a file: ファイルを添付
Calendar: カレンダー
Phone: 電話
Comments: コメント
Messages: メッセージ
Location: 場所
List: リスト
View: 表示
Confirm: 確定
Tools: ツール
Reply: 返信
Bold: 太字
Italic: 斜体
Underline: 下線
Undo: 元に戻す
Redo: やり直す
RSS feed: RSS フィード
Warning: 警告
Lock: ロック
Unlock: ロック解除
Sort: 並べ替え
Language: 言語
Mute: ミュート
Stop: 停止
Expand: 展開
Open in a new tab: 新しいタブで開く
Copy link: リンクをコピー
Archive: アーカイブ
Back: 戻る
Name: 名前
First name: 名
Last name: 姓
Username: ユーザー名
Address: 住所
City: 市区町村
Country: 国
Company: 会社名
Message: メッセージ
Subject: 件名
Quantity: 数量
Date: 日付
Time: 時刻
