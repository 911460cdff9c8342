import { createFileRoute } from '@tanstack/react-router';

export const Route = createFileRoute('/(shop)/tools')({
  component: () => (
    <>
      <h1>Tools</h1>
      <button style={{ width: 40, height: 40 }}><i className="fa fa-search" /></button>
    </>
  ),
});
