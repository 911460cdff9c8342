export default function Tools() {
  return <button style={{ width: 40, height: 40 }}><i className="fa fa-search" /></button>;
}
