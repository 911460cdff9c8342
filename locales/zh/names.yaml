# The names of ../en/names.yaml, and of common fields, in simplified Chinese. A model wrote them, and no native speaker has read them.

Home: 首页
"Email {}": "发送邮件至 {}"
"Call {}": "拨打 {}"
"Share on {}": "分享到 {}"
"{} video": "{} 视频"
Profile picture: 头像
"picture {} of {}": "第 {} 张图片，共 {} 张"
"bar {} of {}": "第 {} 个进度条，共 {} 个"
"Select {}": "选择{}"
Select all rows: 选择所有行
"Open {}": "打开{}"
"Toggle {}": "切换{}"
Previous page: 上一页
Next page: 下一页
Show or hide password: 显示或隐藏密码
Code character: 验证码字符
Close: 关闭
Previous slide: 上一张
Next slide: 下一张
Collapse or expand card: 折叠或展开卡片
Show card in full screen: 全屏显示卡片
Toggle sidebar: 显示或隐藏侧边栏
Toggle side panel: 显示或隐藏侧面板
Remove card: 移除卡片
Minimize sidebar: 最小化侧边栏
Toggle navigation: 显示或隐藏导航
Toggle menu: 显示或隐藏菜单
Collapse or expand: 折叠或展开
Toggle theme: 切换主题
Back to top: 返回顶部
More information: 更多信息
Email: 电子邮件
Search: 搜索
Phone number: 电话号码
Password: 密码
Menu: 菜单
Delete: 删除
Edit: 编辑
Add: 添加
Settings: 设置
Notifications: 通知
Account: 账户
Cart: 购物车
Add to cart: 加入购物车
Download: 下载
Upload: 上传
Print: 打印
Share: 分享
Copy: 复制
Save: 保存
Send: 发送
Refresh: 刷新
Filter: 筛选
Help: 帮助
Information: 信息
More options: 更多选项
Previous: 上一个
Next: 下一个
Play: 播放
Pause: 暂停
Full screen: 全屏
Zoom in: 放大
Zoom out: 缩小
Log out: 退出登录
Log in: 登录
Like: 喜欢
Bookmark: 收藏
Attach a file: 添加附件
Calendar: 日历
Phone: 电话
Comments: 评论
Messages: 消息
Location: 位置
List: 列表
View: 查看
Confirm: 确认
Tools: 工具
Reply: 回复
Bold: 加粗
Italic: 斜体
Underline: 下划线
Undo: 撤销
Redo: 重做
RSS feed: RSS 订阅
Warning: 警告
Lock: 锁定
Unlock: 解锁
Sort: 排序
Language: 语言
Mute: 静音
Stop: 停止
Expand: 展开
Open in a new tab: 在新标签页中打开
Copy link: 复制链接
Archive: 归档
Back: 返回
Name: 姓名
First name: 名
Last name: 姓
Username: 用户名
Address: 地址
City: 城市
Country: 国家或地区
Company: 公司
Message: 留言
Subject: 主题
Quantity: 数量
Date: 日期
Time: 时间
