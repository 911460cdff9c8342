export function Delivery() {
  return <p className="text-slate-400">Ask at the counter.</p>;
}
