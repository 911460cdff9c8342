export default function Home() {
  return <p><a href="/shop/tools/saws">Saws</a></p>;
}
