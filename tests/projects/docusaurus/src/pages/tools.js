import Layout from '@theme/Layout';

export default function Tools() {
  return (
    <Layout title="Tools">
      <main>
        <h1>Tools</h1>
        <button style={{ width: 40, height: 40 }}><i className="fa fa-search" /></button>
      </main>
    </Layout>
  );
}
