import { Outlet, Scripts } from 'react-router';

export default function Root() {
  return (
    <html lang="en">
      <head><title>Shop</title></head>
      <body><main><h1>Shop</h1><Outlet /></main><Scripts /></body>
    </html>
  );
}
