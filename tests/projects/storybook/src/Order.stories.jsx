import { Order } from './Order.jsx';

export default { title: 'Order', component: Order };

export const Searching = { args: { searches: true } };

export const Redeemed = {
  play: async ({ canvas, userEvent }) => {
    await new Promise((resume) => setTimeout(resume, 2500));
    await userEvent.type(canvas.getByLabelText('Voucher'), 'SPRING');
  },
};
