export default { telemetry: false, app: { head: { title: 'Shop', htmlAttrs: { lang: 'en' } } } };
